#include "graph/kernels/support_rows.h"

#include "code/op_name.h"
#include "prose/listings.h"

namespace checkdocs {
namespace {

std::string unaliased(const std::string& name, const Pairs& aliases) {
  const auto alias = std::ranges::find(aliases, name, &Pairs::value_type::first);
  return alias == aliases.end() ? name : alias->second;
}

// A row that has words in its first cell alone titles the rows below it.
bool is_group_row(const std::vector<const Block*>& cells) {
  const auto is_blank = [](const Block* cell) { return trim(cell->text.view()).empty(); };
  return code_names(*cells.front()).empty() && std::all_of(cells.begin() + 1, cells.end(), is_blank);
}

std::vector<Listed> ops_in(const Block& cell) {
  auto names = code_names(cell);
  const auto text = trim(cell.text.view());
  if (names.empty() && split_words(text).size() == 1) names.push_back({text, cell.text.source(text)});
  std::erase_if(names, [](const Listed& listed) { return read_called_op(listed.name).name.empty(); });
  return names;
}

void add_rows(const File& page, const TableView& table, size_t op_column, std::vector<SupportRow>& rows) {
  const Block* section = page.document().at(table.table->section);
  std::string heading = section ? section->text.text() : "";
  for (const auto& cells : table.rows) {
    if (cells.size() <= op_column) continue;
    if (is_group_row(cells)) {
      heading = trim(cells.front()->text.view());
      continue;
    }
    const auto ops = ops_in(*cells[op_column]);
    if (ops.empty()) continue;

    SupportRow row{.place = {&page, ops.front().span}, .subject = std::string(ops.front().name), .heading = heading};
    for (const Listed& op : ops) row.ops.push_back(read_called_op(op.name).name);
    for (size_t column = 0; column < std::min(cells.size(), table.header.size()); ++column) {
      row.cells.emplace_back(lower(trim(table.header[column]->text.view())), cells[column]);
    }
    rows.push_back(std::move(row));
  }
}

}  // namespace

const Block* SupportRow::cell(std::string_view header) const {
  const auto found = std::ranges::find(cells, lower(header), &decltype(cells)::value_type::first);
  return found == cells.end() ? nullptr : found->second;
}

std::string_view SupportRow::text(std::string_view header) const {
  const Block* block = cell(header);
  return block ? trim(block->text.view()) : std::string_view();
}

std::vector<SupportRow> read_support_rows(const Docs& docs, const SupportTableSpec& spec) {
  std::vector<SupportRow> rows;
  for (const File* page : chosen_files(docs.files(), spec.files)) {
    for (const TableView& table : tables_of(page->document())) {
      if (const auto column = table.column(spec.op_column)) add_rows(*page, table, *column, rows);
    }
  }
  return rows;
}

SupportFacts::SupportFacts(const Docs& docs, const SupportTableSpec& spec)
    : sets_(docs.view<Sets>()), spec_(spec), rows_(read_support_rows(docs, spec)) {
  for (size_t index = 0; index < rows_.size(); ++index) {
    for (const auto& op : rows_[index].ops) row_by_op_.emplace(op, index);
  }
}

std::string SupportFacts::row_name(std::string_view op) const {
  std::string name = read_called_op(op).name;
  if (row_by_op_.contains(name)) return name;
  name = unaliased(name, spec_.aliases);
  if (row_by_op_.contains(name) || !name.ends_with('_')) return name;
  return unaliased(std::string(without_suffix(name, "_")), spec_.aliases);
}

const SupportRow* SupportFacts::row_of(std::string_view op) const {
  const size_t* index = lookup(row_by_op_, row_name(op));
  return index ? &rows_[*index] : nullptr;
}

const Member* SupportFacts::find(std::string_view set, const SupportRow& row) const {
  const auto& by_op = members_.get(set, [&] {
    StringMap<const Member*> found;
    for (const Member& member : sets_.members(set)) found.emplace(row_name(member.name), &member);
    return found;
  });
  for (const auto& op : row.ops) {
    if (const auto* member = lookup(by_op, op)) return *member;
  }
  return nullptr;
}

}  // namespace checkdocs
