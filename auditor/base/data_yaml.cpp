// Built from yaml-cpp's events rather than its nodes, so that depth and the growth by aliases are counted as they come.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <optional>
#include <span>
#include <sstream>

#include "base/data.h"
#include "base/limits.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

// How many bytes anchors and aliases may copy in one file.
constexpr size_t alias_budget = size_t{32} << 20;

Data::Kind kind_of_plain(std::string_view text) {
  if (is_one_of(text, {"true", "false", "True", "False"})) return Data::Kind::boolean;
  const auto digits = without_prefix(text, "-");
  const bool is_number = !digits.empty() && is_digit(digits[0]) && digits.find_first_not_of("0123456789.") == npos &&
                         digits.find('.') == digits.rfind('.');
  return is_number ? Data::Kind::number : Data::Kind::string;
}

// `<<` brings in the members that a table does not give itself.
void expand_merge_key(Data& table) {
  const auto merge = std::ranges::find(table.items, "<<", &Data::key);
  if (merge == table.items.end()) return;
  Data merged = std::move(*merge);
  table.items.erase(merge);

  StringSet keys;
  for (const Data& item : table.items) keys.insert(item.key);
  for (Data& source : merged.kind == Data::Kind::list ? std::span(merged.items) : std::span(&merged, 1)) {
    for (Data& item : source.items) {
      if (keys.insert(item.key).second) table.items.push_back(std::move(item));
    }
  }
}

class Builder : public YAML::EventHandler {
 public:
  explicit Builder(std::string_view text) : text_(text) {}
  Data take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add({.span = point(mark)}, anchor); }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    mark_ = mark;
    // An alias inside its own anchor finds nothing, which breaks the cycle.
    const Data* target = lookup(anchors_, anchor);
    if (target) charge_for_copy(*target, open_.size());
    add(target ? *target : Data{.span = point(mark)}, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    mark_ = mark;
    add({.kind = tag == "?" ? kind_of_plain(value) : Data::Kind::string, .text = value, .span = locate(mark, value)},
        anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Data::Kind::list, mark, anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Data::Kind::table, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Data data;
    YAML::anchor_t anchor;
    std::optional<Data> key;  // that awaits its value
  };

  Span point(const YAML::Mark& mark) const {
    const size_t offset = std::min<size_t>(std::max(mark.pos, 0), text_.size());
    return {offset, offset};
  }

  // yaml-cpp gives only a scalar's start, which is before its anchor, tag and quote.
  Span locate(const YAML::Mark& mark, std::string_view value) const {
    constexpr size_t longest_prefix = 80;
    const size_t begin = point(mark).begin;
    const auto window = text_.substr(begin, value.size() + longest_prefix);
    if (window.starts_with('|') || window.starts_with('>')) return block_scalar(begin, value);
    const size_t skipped = window.starts_with('&') || window.starts_with('!') ? window.find_first_of(" \n") : 0;
    const size_t found = window.find(value, skipped);
    if (found != npos) return {begin + found, begin + found + value.size()};
    return {begin, begin + before(window.substr(0, value.size() + 2), "\n").size()};
  }

  // A block has the words of its value, in order, after its header's line.
  Span block_scalar(size_t begin, std::string_view value) const {
    size_t end = std::min(text_.find('\n', begin), text_.size());
    for (const auto word : split_words(value)) {
      const size_t found = text_.find(word, end);
      if (found == npos) break;
      end = found + word.size();
    }
    return {begin, end};
  }

  void check_depth(size_t depth) const {
    if (depth > limits::nesting) throw YAML::ParserException(mark_, "nested too deeply");
  }

  void charge_for_copy(const Data& data, size_t depth) {
    check_depth(depth);
    copied_ += sizeof(Data) + data.key.size() + data.text.size();
    if (copied_ > alias_budget) throw YAML::ParserException(mark_, "its aliases expand to too much data");
    for (const Data& item : data.items) charge_for_copy(item, depth + 1);
  }

  void open(Data::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    mark_ = mark;
    check_depth(open_.size() + 1);
    open_.push_back({{.kind = kind, .span = point(mark)}, anchor});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    expand_merge_key(closed.data);
    add(std::move(closed.data), closed.anchor);
  }

  void add(Data data, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge_for_copy(data, 0);
      anchors_[anchor] = data;
    }
    if (open_.empty()) {
      root_ = std::move(data);
      return;
    }
    Open& parent = open_.back();
    if (data) parent.data.span.end = std::max(parent.data.span.end, data.span.end);
    if (parent.data.kind == Data::Kind::table && !parent.key) {
      parent.key = std::move(data);
      return;
    }
    if (parent.key) {
      data.key = std::move(parent.key->text);
      data.key_span = parent.key->span;
      parent.key.reset();
    }
    parent.data.items.push_back(std::move(data));
  }

  std::string_view text_;
  YAML::Mark mark_;  // of the latest event
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Data> anchors_;
  size_t copied_ = 0;
  Data root_;
};

}  // namespace

DataFile parse_yaml(std::string_view text) {
  std::istringstream stream{std::string(text)};
  Builder builder(text);
  try {
    YAML::Parser(stream).HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    return {.error = error.msg, .error_offset = std::min<size_t>(std::max(error.mark.pos, 0), text.size())};
  }
  return {.root = builder.take_root()};
}

}  // namespace checkdocs
