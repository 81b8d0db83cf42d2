// Tests that are written as text, in the formats that docs/contributing.md describes.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.h"

namespace checkdocs {

void register_cases();
void register_page_examples();

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

inline void add_test(const std::string& suite, const std::string& name, const std::string& file,
                     const std::function<void()>& body) {
  testing::RegisterTest(replace_all(suite, "-", "_").c_str(), replace_all(name, "-", "_").c_str(), nullptr, nullptr,
                        file.c_str(), 1, [body]() -> testing::Test* { return new FunctionTest(body); });
}

inline std::vector<std::string> words_of(std::string_view text) {
  const auto words = split_words(text);
  return {words.begin(), words.end()};
}

}  // namespace checkdocs
