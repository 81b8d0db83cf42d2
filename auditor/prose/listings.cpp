#include "prose/listings.h"

#include <span>

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

Listed listed_at(const Excerpt& text, std::string_view part) { return {part, text.source(part)}; }

bool has_title(const Block& block, std::string_view title) { return lower(trim(block.text.view())) == lower(title); }

std::vector<Listed> code_names_or_text(const Block& block) {
  auto names = code_names(block);
  const auto text = trim(block.text.view());
  if (names.empty() && !text.empty()) names.push_back(listed_at(block.text, text));
  return names;
}

const Block* first_paragraph(const Document& document, const Block& item) {
  const Block* first = document.at(document.id_of(item) + 1);
  return first && first->parent == document.id_of(item) && first->is_prose() ? first : nullptr;
}

bool is_ellipsis(std::string_view text) {
  text = trim(text, " \t#,");
  return text.starts_with("...") || text.starts_with("…") || text.starts_with("etc.");
}

// A cell or an item counts by the code spans that open it: `a`, or `a` + `b`.
void add_leading_names(const Block& block, Listing& listing) {
  listing.is_abridged = listing.is_abridged || is_ellipsis(block.text.view());
  const char* end = block.text.view().data();
  for (const Listed& name : code_names(block)) {
    if (name.name.data() < end || !trim(std::string_view(end, name.name.data()), " +/,()").empty()) break;
    listing.entries.push_back({name, true});
    end = name.name.data() + name.name.size();
  }
}

void add_table(const TableView& table, std::vector<Listing>& listings) {
  for (size_t column = 0; column < table.header.size(); ++column) {
    Listing& listing = listings.emplace_back(Listing{table.table});
    for (const auto& row : table.rows) {
      if (column < row.size()) add_leading_names(*row[column], listing);
    }
  }
  for (const auto& row : table.rows) {
    const auto owners = row.empty() ? std::vector<Listed>() : code_names(*row.front());
    if (owners.size() != 1) continue;
    Listing& listing = listings.emplace_back(Listing{row.front(), owners.front().name});
    for (const Block* cell : std::span(row).subspan(1)) {
      static const Regex sample(R"((?i)\b(?:e\.g\.|such as|for example|including|among others|etc\b)|\.\.\.|…)");
      listing.is_abridged = listing.is_abridged || sample.is_in(cell->text.view());
      for (const Listed& name : code_names(*cell)) listing.entries.push_back({name});
    }
  }
}

Listing listing_of_list(const Document& document, const Block& list) {
  Listing listing{&list};
  for (const Block* item : document.children(list)) {
    if (const Block* paragraph = first_paragraph(document, *item)) add_leading_names(*paragraph, listing);
  }
  return listing;
}

Listing listing_of_code(const Block& block) {
  static const Regex word(R"([A-Za-z_]\w*)");
  static const Regex lone_name(R"(\s*(?:\d+[.)]\s+)?([A-Za-z_]\w*)(?:\.\w+)?,?\s*)");
  static const Regex definition(R"((?m)^class (\w+))");

  const auto classes = definition.find_all(block.text.view());
  Listing listing{&block, classes.size() == 1 ? classes.front()[1] : ""};
  for (const auto line : split_lines(block.text.view())) {
    listing.is_abridged = listing.is_abridged || is_ellipsis(line);
    const auto code = before(before(line, "#"), "//");
    if (const Match alone = lone_name.match(code)) {
      listing.entries.push_back({listed_at(block.text, alone[1]), true});
      continue;
    }
    for (const Match& match : word.find_all(code)) listing.entries.push_back({listed_at(block.text, match[0])});
  }
  return listing;
}

}  // namespace

std::vector<Listed> code_names(const Block& block) {
  std::vector<Listed> names;
  for (const Inline& mark : block.inlines) {
    if (mark.kind != Inline::Kind::code && mark.kind != Inline::Kind::role) continue;
    const auto name = trim(before(block.text.view(mark.range), "("), " ~");
    if (!name.empty()) names.push_back(listed_at(block.text, name));
  }
  return names;
}

std::optional<size_t> TableView::column(std::string_view title) const {
  const auto found = std::ranges::find_if(header, [&](const Block* cell) { return has_title(*cell, title); });
  return found == header.end() ? std::nullopt : std::optional<size_t>(found - header.begin());
}

std::vector<TableView> tables_of(const Document& document) {
  std::vector<TableView> tables;
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::table) continue;
    TableView& table = tables.emplace_back(TableView{&block});
    for (const Block* row : document.children(block)) {
      auto cells = document.children(*row);
      if (table.header.empty()) {
        table.header = std::move(cells);
      } else if (row->level == 0) {
        table.rows.push_back(std::move(cells));
      }
    }
  }
  return tables;
}

std::vector<Listed> names_in_column(const Document& document, std::string_view title) {
  std::vector<Listed> names;
  for (const TableView& table : tables_of(document)) {
    const auto column = table.column(title);
    if (!column) continue;
    for (const auto& row : table.rows) {
      if (*column < row.size()) std::ranges::copy(code_names_or_text(*row[*column]), std::back_inserter(names));
    }
  }
  return names;
}

std::vector<Listed> names_listed_under(const Document& document, std::string_view heading) {
  std::vector<Listed> names;
  for (const Block& item : document.blocks) {
    const Block* section = item.kind == Block::Kind::item ? document.at(item.section) : nullptr;
    if (!section || !has_title(*section, heading) || document.enclosing(item, Block::Kind::item)) continue;
    const Block* paragraph = first_paragraph(document, item);
    const auto found = paragraph ? code_names_or_text(*paragraph) : std::vector<Listed>();
    if (!found.empty()) names.push_back(found.front());
  }
  return names;
}

std::vector<Listed> names_of_directives(const Document& document, std::string_view directive) {
  std::vector<Listed> names;
  for (const Block& block : document.blocks) {
    if (block.kind != Block::Kind::directive || after_last(block.name, ":") != after_last(directive, ":")) continue;
    for (const auto signature : split_lines(block.argument.view())) {
      const auto name = after_last(trim(before(signature, "(")), " ");
      if (!name.empty()) names.push_back(listed_at(block.argument, name));
    }
  }
  return names;
}

std::vector<Listing> listings_of(const Document& document) {
  std::vector<Listing> listings;
  for (const TableView& table : tables_of(document)) add_table(table, listings);
  for (const Block& block : document.blocks) {
    if (block.kind == Block::Kind::list) listings.push_back(listing_of_list(document, block));
    if (block.kind == Block::Kind::code) listings.push_back(listing_of_code(block));
  }
  std::erase_if(listings, [](const Listing& listing) { return listing.entries.empty(); });
  return listings;
}

}  // namespace checkdocs
