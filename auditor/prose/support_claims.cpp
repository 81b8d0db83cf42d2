#include "prose/support_claims.h"

#include "base/regex.h"
#include "base/strings.h"
#include "base/targets.h"
#include "prose/stance.h"

namespace checkdocs {
namespace {

using Row = std::vector<const Block*>;

struct Named {
  std::vector<std::string> devices;
  std::vector<std::string> dtypes;

  bool empty() const { return devices.empty() && dtypes.empty(); }
  // With several devices, nothing says which of them has which dtype.
  std::vector<Target> targets() const {
    std::vector<Target> all;
    all.reserve(devices.size() + dtypes.size());
    for (const auto& device : devices) all.push_back({device, ""});
    for (const auto& dtype : dtypes) all.push_back({devices.size() == 1 ? devices[0] : "", dtype});
    return all;
  }
};

bool is_denial_or_plan(std::string_view text) {
  static const Regex cue(
      R"((?i)n(['’])t\b|\b(not?|never|neither|nor|cannot|without|except|unsupported|unavailable|unimplemented|untested|)"
      R"(lacks?|missing|fails?|raises?|errors?|falls? ?back|fallback|will|would|could|should|might|may|planned|plans?|)"
      R"(future|soon|todo|wip|roadmap|upcoming|coming|yet|progress|if|unless|when|whether|once|instead|than|unlike|)"
      R"(whereas|while|but|add|adding)\b|\?|❌|✗|✘|🚧)");
  return cue.is_in(text);
}

// Its code spans, and the bare words that only code would spell so.
std::vector<WrittenName> names_in(const Block& block, Span range, bool is_cell) {
  static const Regex name(R"([A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w*)*)");
  const auto text = block.text.view(range);
  std::vector<WrittenName> names;
  for (const Match& match : name.find_all(text)) {
    const Span word = block.text.range_of(match[0]);
    const bool starts_code = std::any_of(block.inlines.begin(), block.inlines.end(), [&](const Inline& part) {
      const bool is_code = part.kind == Inline::Kind::code || part.kind == Inline::Kind::role;
      return is_code && part.range.contains(word) &&
             trim(block.text.view({part.range.begin, word.begin}), "~. ").empty();
    });
    const bool is_struck = std::any_of(block.inlines.begin(), block.inlines.end(), [&](const Inline& part) {
      return part.kind == Inline::Kind::struck && part.range.contains(word);
    });
    const bool looks_like_code = match[0].find_first_of("_:") != npos || (is_cell && trim(text, " ()*") == match[0]);
    if ((starts_code || looks_like_code) && !is_struck)
      names.push_back({std::string(match[0]), block.text.source(word)});
  }
  return names;
}

class StatementReader {
 public:
  StatementReader(const Document& document, const std::vector<std::string>& own_devices)
      : document_(document), own_devices_(own_devices), stances_(read_stances(document)) {}

  std::vector<SupportStatement> read() {
    for (const Block& block : document_.blocks) {
      if (stances_.of_block[document_.id_of(block)] != Stance::present) continue;
      if (block.kind == Block::Kind::table) read_table(block);
      if (block.kind != Block::Kind::paragraph) continue;
      for (const Span sentence : sentences_of(block)) read_sentence(block, sentence);
    }
    return std::move(found_);
  }

 private:
  std::string device_of(std::string_view word) const {
    std::string lowered = lower(word);
    if (holds(own_devices_, lowered)) return lowered;
    return std::string(lowered == "gpu" || lowered == "gpus" ? some_gpu : device_named(word));
  }

  // In a sentence, "half" and "double" are plain words, and "CUDA graphs" or "from the CPU" say nothing of support.
  Named targets_named(std::string_view text, bool is_sentence) const {
    static const Regex word(R"([\w.]*\w)");
    static const Regex other_noun(
        R"((?i)^[- ](graphs?|streams?|toolkit|driver|runtime|memory|overhead|time|cores?|threads?|sync\w*|code|)"
        R"(reference|side|scalar|scales?|accumulat\w+|outputs?|indices|offsets|index|mask)\b)");
    static const Regex movement(R"((?i)\b(to|from|into|against|via|like|as|by)( an?| the)? $)");
    Named named;
    for (const Match& match : word.find_all(text)) {
      const auto at = static_cast<size_t>(match[0].data() - text.data());
      const auto trail = text.substr(at + match[0].size());
      if (is_sentence && (other_noun.is_in(trail) ||
                          movement.is_in(text.substr(at - std::min<size_t>(at, 16), std::min<size_t>(at, 16)))))
        continue;
      const bool is_plain_word = is_sentence && match[0].find_first_of("0123456789.") == npos &&
                                 !trail.starts_with(" precision") && !trail.starts_with("-precision");
      std::string device = device_of(match[0]);
      std::string dtype(is_plain_word ? "" : dtype_named(match[0]));
      if (!device.empty() && !holds(named.devices, device)) named.devices.push_back(std::move(device));
      if (!dtype.empty() && !holds(named.dtypes, dtype)) named.dtypes.push_back(std::move(dtype));
    }
    if (named.devices.size() > 1) std::erase(named.devices, some_gpu);
    return named;
  }

  void read_sentence(const Block& block, Span sentence) {
    static const Regex affirms(
        R"((?i)\b(support\w*|runs?|works?|available|implement\w*|accepts?|handles?|executes?|operates?|compatible|)"
        R"(accelerated|provides?|ships?|offers?|(has|have) .*(kernels?|backends?)|be used (on|with))\b)");
    const auto text = block.text.view(sentence);
    if (!affirms.is_in(text) || is_denial_or_plan(without_code(block, sentence))) return;
    if (stance_at(stances_, document_, block, sentence.begin) != Stance::present) return;
    const Named named = targets_named(text, true);
    if (!named.empty()) found_.push_back({names_in(block, sentence, false), named.targets()});
  }

  static std::string without_code(const Block& block, Span range) {
    std::string text(block.text.view(range));
    for (const Inline& part : block.inlines) {
      if (part.kind != Inline::Kind::code || !range.contains(part.range)) continue;
      text.replace(part.range.begin - range.begin, part.range.size(), part.range.size(), ' ');
    }
    return text;
  }

  void read_table(const Block& table) {
    std::vector<Row> rows;
    for (const Block* row : document_.children(table)) {
      if (row->level == 1) rows.clear();  // of several header rows, the last names the columns
      if (row->kind == Block::Kind::row) rows.push_back(document_.children(*row));
    }
    if (rows.size() < 2 || rows[0].size() < 2) return;
    const auto is_about_a_target = [&](const Row& row) {
      return !row.empty() && !device_of(trim(row[0]->text.view())).empty();
    };
    const bool is_on_its_side = std::all_of(rows.begin() + 1, rows.end(), is_about_a_target) &&
                                std::any_of(rows[0].begin(), rows[0].end(), [](const Block* cell) {
                                  return !cell->inlines.empty() || contains(cell->text.view(), '_');
                                });
    if (is_on_its_side) rows = transposed(rows);

    std::vector<Column> columns;
    for (const Block* heading : rows[0]) columns.push_back(read_heading(heading->text.view()));
    if (is_on_its_side) columns[0] = {};
    if (std::all_of(columns.begin(), columns.end(),
                    [](const Column& column) { return column.kind <= Column::Kind::status; }))
      return;
    for (size_t at = 1; at < rows.size(); ++at) read_row(table, columns, rows[at]);
  }

  static std::vector<Row> transposed(const std::vector<Row>& rows) {
    std::vector<Row> columns(rows[0].size());
    for (const Row& row : rows) {
      if (row.size() != columns.size()) continue;
      for (size_t at = 0; at < row.size(); ++at) columns[at].push_back(row[at]);
    }
    return columns;
  }

  struct Column {
    enum class Kind {
      other,
      status,  // its cells can take the whole row back
      mode,    // its cells are marks, for no particular device
      target,  // its cells are marks, or dtypes
      list,    // its cells name devices or dtypes
    };
    Kind kind = Kind::other;
    Named named;
  };

  Column read_heading(std::string_view heading) const {
    static const Regex list(
        R"((?i)(supported |input )?(devices?|backends?|platforms?|hardware|d?types?|data ?types?|precisions?)(\(s\)| support(ed)?)?|runs on)");
    static const Regex mode(
        R"((?i)eager|(torch\.)?compiled?|forward|backward|autograd|training|inference|triton|supported)");
    static const Regex measure(
        R"((?i)time|speed|latency|\b[mu]s\b|fallback|faster|graphs?\b|sync|requires?|needs?|planned)");
    heading = trim(heading);
    if (list.is_all_of(heading)) return {Column::Kind::list};
    if (mode.is_all_of(heading)) return {Column::Kind::mode};
    if (lower(heading) == "status") return {Column::Kind::status};
    Named named = measure.is_in(heading) ? Named() : targets_named(heading, false);
    return {named.empty() ? Column::Kind::other : Column::Kind::target, std::move(named)};
  }

  void read_row(const Block& table, const std::vector<Column>& columns, const Row& row) {
    SupportStatement statement{.table = document_.id_of(table)};
    const size_t width = std::min(row.size(), columns.size());
    Named listed;
    bool is_withdrawn = false;
    size_t name_columns = 0;
    for (size_t at = 0; at < width; ++at) {
      const auto text = row[at]->text.view();
      const Column::Kind kind = columns[at].kind;
      // A category or a number may stand before the name.
      if (kind == Column::Kind::other && at < 2 &&
          (name_columns++ == 0 || statement.names.empty() || row[0]->inlines.empty())) {
        for (auto& name : names_in(*row[at], {0, text.size()}, true)) statement.names.push_back(std::move(name));
      }
      is_withdrawn |= kind == Column::Kind::status && is_denial_or_plan(text);
      if (kind != Column::Kind::list || is_denial_or_plan(text)) continue;
      const Named named = targets_named(text, false);
      listed.devices.insert(listed.devices.end(), named.devices.begin(), named.devices.end());
      listed.dtypes.insert(listed.dtypes.end(), named.dtypes.begin(), named.dtypes.end());
    }
    if (!is_withdrawn) statement.targets = targets_of_row(columns, row, listed);
    if (!statement.names.empty()) found_.push_back(std::move(statement));
  }

  // If the row has marks, they decide, and the devices that it lists say where they hold.
  std::vector<Target> targets_of_row(const std::vector<Column>& columns, const Row& row, const Named& listed) const {
    std::vector<Target> targets;
    bool has_marks = false;
    for (size_t at = 0; at < std::min(row.size(), columns.size()); ++at) {
      if (columns[at].kind != Column::Kind::mode && columns[at].kind != Column::Kind::target) continue;
      has_marks = true;
      const auto text = row[at]->text.view();
      Named named = columns[at].named;
      const auto dtypes =
          named.devices.empty() || is_denial_or_plan(text) ? Named().dtypes : targets_named(text, false).dtypes;
      if (!says_yes(text) && dtypes.empty()) continue;
      if (named.dtypes.empty()) named.dtypes = dtypes;
      if (named.devices.empty()) named.devices = listed.devices;
      for (auto& target : named.empty() ? std::vector<Target>(1) : named.targets()) {
        if (!holds(targets, target)) targets.push_back(std::move(target));
      }
    }
    return has_marks ? targets : listed.targets();
  }

  const Document& document_;
  const std::vector<std::string>& own_devices_;
  Stances stances_;
  std::vector<SupportStatement> found_;
};

}  // namespace

bool says_yes(std::string_view cell) {
  static const Regex yes(
      R"((?i)^[\s|:]*(✅|✓|✔|☑|🟢|√|🗸|\[x\]|(y|yes|true|supported|full|ok|check|tick|checkmark|white_check_mark|heavy_check_mark)\b))");
  static const Regex taken_back(R"((?i)fall(s )? ?back|planned|soon|emulat|\bvia\b)");
  return yes.is_in(cell) && !taken_back.is_in(cell);
}

std::vector<SupportStatement> read_support_statements(const Document& document,
                                                      const std::vector<std::string>& own_devices) {
  return StatementReader(document, own_devices).read();
}

}  // namespace checkdocs
