#include <fmt/format.h>
#include <toml++/toml.h>

#include <optional>

#include "base/data.h"
#include "base/limits.h"
#include "base/regex.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {
namespace {

// toml++ bounds the nesting of values but not the length of a dotted key, and it frees its tables recursively.
std::optional<size_t> find_endless_key(std::string_view text) {
  constexpr int parts = 64;
  for (const auto line : split_lines(text)) {
    if (std::count(line.begin(), line.end(), '.') < parts) continue;
    static const Regex key(fmt::format(R"((?:\.\s*(?:[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*')\s*){{{}}})", parts));
    if (key.is_in(line)) return line.data() - text.data();
  }
  return std::nullopt;
}

class Converter {
 public:
  explicit Converter(std::string_view text) : text_(text) {
    for (size_t at = 0; at < text.size();) {
      code_points_.push_back(static_cast<uint32_t>(at));
      if (next_code_point(text, at) == '\n') lines_.push_back(code_points_.size());
    }
  }

  // toml++ counts lines and code points.
  size_t offset(toml::source_position position) const {
    if (!position || position.line > lines_.size()) return text_.size();
    const size_t index = lines_[position.line - 1] + position.column - 1;
    return index < code_points_.size() ? code_points_[index] : text_.size();
  }

  Data convert(const toml::node& node, size_t depth) const {
    if (depth > limits::nesting) throw toml::parse_error("nested too deeply", node.source());
    Data data{.span = span(node.source())};
    if (const auto* table = node.as_table()) {
      data.kind = Data::Kind::table;
      for (const auto& [key, value] : *table) {
        Data& item = data.items.emplace_back(convert(value, depth + 1));
        item.key = key.str();
        item.key_span = unquoted(span(key.source()), item.key);
      }
      std::ranges::stable_sort(data.items, {}, &Data::key_span);
    } else if (const auto* array = node.as_array()) {
      data.kind = Data::Kind::list;
      for (const auto& item : *array) data.items.push_back(convert(item, depth + 1));
    } else if (const auto* string = node.as_string()) {
      data.kind = Data::Kind::string;
      data.text = string->get();
      data.span = unquoted(data.span, data.text);
    } else {
      data.kind = node.is_boolean() ? Data::Kind::boolean : node.is_number() ? Data::Kind::number : Data::Kind::string;
      data.text = text_.substr(data.span.begin, data.span.size());
    }
    return data;
  }

 private:
  Span span(const toml::source_region& region) const {
    const size_t begin = offset(region.begin);
    return {begin, std::max(begin, offset(region.end))};
  }

  Span unquoted(Span spelled, std::string_view value) const {
    if (spelled.size() != value.size() + 2 || text_.substr(spelled.begin + 1, value.size()) != value) return spelled;
    return {spelled.begin + 1, spelled.end - 1};
  }

  std::string_view text_;
  std::vector<uint32_t> code_points_;  // the offset of each
  std::vector<size_t> lines_{0};       // the first code point of each
};

}  // namespace

DataFile parse_toml(std::string_view text) {
  if (const auto offset = find_endless_key(text)) return {.error = "nested too deeply", .error_offset = *offset};
  const Converter converter(text);
  try {
    return {.root = converter.convert(toml::parse(text), 0)};
  } catch (const toml::parse_error& error) {
    return {.error = std::string(error.description()), .error_offset = converter.offset(error.source().begin)};
  }
}

}  // namespace checkdocs
