#include "config/setting.h"

#include <cstdlib>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace checkdocs {

void fail_at(const Origin& origin, std::string_view message) {
  const Position position = origin.file->text.position(origin.span.begin);
  throw Error("{}:{}:{}: {}", origin.file->name, position.line, position.column, printable(message));
}

std::string unknown_word(std::string_view noun, std::string_view word, const std::vector<std::string>& choices) {
  constexpr size_t few = 24;
  std::string hint = did_you_mean(word, choices);
  if (hint.empty() && !choices.empty() && choices.size() <= few) hint = "; the choices are " + join(choices, ", ");
  return fmt::format("unknown {} `{}`{}", noun, word, hint);
}

void Setting::fail(std::string_view message) const { fail_at(origin(), message); }
void Setting::fail_at_key(std::string_view message) const { fail_at({file_, data_->key_span}, message); }

void Setting::allow_keys(const std::vector<std::string>& keys) const {
  for (const Setting& member : members()) {
    if (!holds(keys, member.key())) member.fail_at_key(unknown_word("key", member.key(), keys));
  }
}

Setting Setting::required(std::string_view key) const {
  Setting member = (*this)[key];
  if (!member) fail(fmt::format("`{}` needs the key `{}`", key_, key));
  return member;
}

std::vector<Setting> Setting::members() const {
  if (*this && !is_table()) fail(fmt::format("`{}` must be a table", key_));
  std::vector<Setting> members;
  members.reserve(data_->items.size());
  for (const Data& item : data_->items) members.emplace_back(item, file_);
  return members;
}

std::vector<Setting> Setting::items() const {
  if (!*this) return {};
  if (data_->kind != Data::Kind::list) return {*this};
  std::vector<Setting> items;
  items.reserve(data_->items.size());
  for (const Data& item : data_->items) items.push_back({item, file_, key_});
  return items;
}

std::string Setting::text() const {
  if (*this && data_->kind != Data::Kind::string) fail(fmt::format("`{}` must be a string, in quotes", key_));
  return data_->text;
}

std::string Setting::scalar() const {
  if (is_table() || data_->kind == Data::Kind::list) fail(fmt::format("`{}` must be a single value", key_));
  return data_->text;
}

std::vector<std::string> Setting::texts() const {
  std::vector<std::string> texts;
  for (const Setting& item : items()) texts.push_back(item.text());
  return texts;
}

std::string Setting::one_of(const std::vector<std::string>& choices, std::string_view noun) const {
  std::string word = text();
  if (*this && !holds(choices, word)) fail(unknown_word(noun, word, choices));
  return word;
}

std::vector<std::string> Setting::some_of(const std::vector<std::string>& choices, std::string_view noun) const {
  std::vector<std::string> words;
  for (const Setting& item : items()) words.push_back(item.one_of(choices, noun));
  return words;
}

bool Setting::flag(bool otherwise) const {
  if (!*this) return otherwise;
  if (data_->kind != Data::Kind::boolean) fail(fmt::format("`{}` must be true or false", key_));
  return data_->text == "true";
}

std::optional<double> Setting::number() const {
  if (!*this) return std::nullopt;
  if (data_->kind != Data::Kind::number) fail(fmt::format("`{}` must be a number", key_));
  return std::strtod(replace_all(data_->text, "_", "").c_str(), nullptr);
}

std::optional<Regex> Setting::regex() const {
  if (!*this) return std::nullopt;
  Regex regex(text());
  if (!regex.error().empty()) fail(fmt::format("`{}` is not an RE2 pattern: {}", key_, regex.error()));
  return regex;
}

std::optional<Severity> Setting::severity() const {
  return parse_severity(one_of({"critical", "warning", "info"}, "severity"));
}

}  // namespace checkdocs
