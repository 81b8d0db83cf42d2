#include "graph/history/past_parameters.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "code/documented_code.h"
#include "graph/history/arrival.h"
#include "graph/history/past_text.h"

namespace checkdocs {
namespace {

bool lists_a_parameter(std::string_view text, Language language, std::string_view name, std::string_view callee) {
  const bool is_python = language == Language::python;
  return std::ranges::any_of(is_python ? find_docstrings(text) : find_doxygen_comments(text),
                             [&](const DocumentedCode& code) {
                               if (find_word(code.declaration, callee) == npos ||
                                   std::ranges::count(code.parameters, name, &DocumentedParameter::name) == 0)
                                 return false;
                               return is_python ? find_parameter(parameters_at_a_glance(code, text), name) != nullptr
                                                : find_word(code.declaration, name) != npos;
                             });
}

struct Answers {
  LazyMap<std::optional<Commit>> by_question;
};

}  // namespace

std::optional<Commit> written_for_a_parameter(std::string_view entry, std::string_view callee, const File& file,
                                              const Codebase& code) {
  const auto words = trim(before(file.text().view().substr(file.text().span_of(entry).begin), "\n"));
  const auto question = fmt::format("{}\n{}\n{}", file.path(), callee, words);
  return code.memory<Answers>().by_question.get(question, [&]() -> std::optional<Commit> {
    const Timeline& timeline = *code.source().timeline;
    const size_t written = arrival_of(words, file, timeline).state;
    // The file may have had the same words earlier, for another function. The last state shows a change just made.
    for (const size_t state : {written, written / 2, std::min<size_t>(written, 1)}) {
      const auto past = state == 0 ? std::nullopt : past_text(timeline, state, file.path());
      if (past && lists_a_parameter(past->view(), file.language(), entry, callee)) return timeline.commit(state);
    }
    return std::nullopt;
  });
}

}  // namespace checkdocs
