#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/data.h"
#include "base/regex.h"
#include "config/origin.h"
#include "model/severity.h"

namespace checkdocs {

// A value of a config file, read as the type that is asked for. A missing one reads as empty; a wrong one throws an
// Error that names its file and line.
class Setting {
 public:
  Setting(const Data& data, std::shared_ptr<const ConfigFile> file) : Setting(data, std::move(file), data.key) {}

  explicit operator bool() const { return static_cast<bool>(*data_); }
  bool is_table() const { return data_->kind == Data::Kind::table; }
  const std::string& key() const { return key_; }  // a list's items have the list's
  Origin origin() const { return {file_, data_->span}; }

  // Refuses anything but a table that has only these keys.
  void allow_keys(const std::vector<std::string>& keys) const;
  Setting operator[](std::string_view key) const { return {(*data_)[key], file_}; }
  Setting required(std::string_view key) const;
  std::vector<Setting> members() const;  // of a table
  std::vector<Setting> items() const;    // of a list; a lone value counts as a list of one

  std::string text() const;
  std::string scalar() const;  // a string, a number or a flag, as text
  std::vector<std::string> texts() const;
  // A text that must be among `choices`; `noun` says what they are.
  std::string one_of(const std::vector<std::string>& choices, std::string_view noun) const;
  std::vector<std::string> some_of(const std::vector<std::string>& choices, std::string_view noun) const;
  bool flag(bool otherwise = false) const;
  std::optional<double> number() const;
  std::optional<Regex> regex() const;
  std::optional<Severity> severity() const;

  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_at_key(std::string_view message) const;

 private:
  Setting(const Data& data, std::shared_ptr<const ConfigFile> file, std::string key)
      : data_(&data), file_(std::move(file)), key_(std::move(key)) {}

  const Data* data_;
  std::shared_ptr<const ConfigFile> file_;
  std::string key_;
};

// Throws an Error that starts with the file, line and column.
[[noreturn]] void fail_at(const Origin& origin, std::string_view message);
// "unknown key `x`", then the closest choice, or else all of them if they are few.
std::string unknown_word(std::string_view noun, std::string_view word, const std::vector<std::string>& choices);

}  // namespace checkdocs
