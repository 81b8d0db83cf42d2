#include "prose/commands.h"

#include "base/regex.h"
#include "base/strings.h"

namespace checkdocs {
namespace {

class Lexer {
 public:
  Lexer(const Excerpt& script, Command start, std::vector<Command>& commands, bool is_nested = false)
      : script_(script),
        text_(script.view()),
        start_(std::move(start)),
        command_(start_),
        commands_(commands),
        is_nested_(is_nested) {}

  void read() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == '\\' && trim_left(text_.substr(at_ + 1), " \t").starts_with('\n')) {
        at_ += rest_of_line().size() + 1;
      } else if (c == '#') {
        at_ += rest_of_line().size();
      } else if (contains("\n;&|()", c)) {
        ++at_;
        end_command();
        if (c == '\n') skip_here_document();
      } else if (is_space(c)) {
        ++at_;
      } else if (!read_redirection()) {
        add(read_word());
      }
    }
    end_command();
  }

 private:
  std::string_view rest_of_line() const { return before(text_.substr(at_), "\n"); }

  void add(ShellWord word) {
    const bool is_setting =
        command_.words.empty() && contains(word.view(), '=') && is_identifier(before(word.view(), "="));
    (is_setting ? command_.settings : command_.words).push_back(std::move(word));
  }

  void end_command() {
    if (!command_.words.empty() || !command_.settings.empty()) commands_.push_back(std::move(command_));
    command_ = start_;
  }

  // The length of `<your file>` here, or 0.
  size_t placeholder_length() const {
    constexpr size_t longest = 80;
    const auto text = text_.substr(at_, longest);
    const size_t close = text.find_first_of("<>\n", 1);
    const bool is_placeholder = text.starts_with('<') && close != npos && text[close] == '>' && text[1] != ' ';
    return is_placeholder ? close + 1 : 0;
  }

  bool read_redirection() {
    const size_t mark = at_ + (is_digit(text_[at_]) ? 1 : 0);
    if (mark == text_.size() || !contains("<>", text_[mark]) || placeholder_length() > 0) return false;
    at_ = std::min(text_.find_first_not_of("<>&- ", mark), text_.size());
    const auto spelling = trim(text_.substr(mark, at_ - mark), " -");
    ShellWord target = read_word();
    if (spelling == "<<") here_document_end_ = target.view();
    if (spelling.starts_with('>')) command_.outputs.push_back(std::move(target));
    return true;
  }

  void skip_here_document() {
    while (!here_document_end_.empty() && at_ < text_.size()) {
      if (trim(rest_of_line()) == here_document_end_) here_document_end_.clear();
      at_ += rest_of_line().size() + 1;
    }
  }

  // `$(...)` holds commands of its own.
  size_t read_substitution() {
    size_t end = at_ + 2;
    for (size_t depth = 1; end < text_.size(); ++end) {
      if (text_[end] == '(') ++depth;
      if (text_[end] == ')' && --depth == 0) break;
    }
    if (!is_nested_) {
      const Excerpt inner = script_.slice(Span{at_ + 2, end});
      Lexer(inner, start_, commands_, true).read();
    }
    return std::min(end + 1, text_.size()) - at_;
  }

  ShellWord read_word() {
    ShellWord word{script_.slice(Span{at_, at_})};
    size_t begin = at_;
    const auto drop = [&](size_t count) {
      word.text.append(script_.slice(Span{begin, at_}));
      begin = at_ = std::min(at_ + count, text_.size());
    };
    for (char quote = 0; at_ < text_.size();) {
      const char c = text_[at_];
      if (quote ? c == quote : contains("\"'`", c)) {
        word.is_literal &= c != '`';
        quote = quote ? '\0' : c;
        drop(1);
      } else if (text_.substr(at_).starts_with("\\\n")) {
        drop(2);
      } else if (const size_t length = quote != '\'' && text_.substr(at_).starts_with("$(") ? read_substitution()
                                                                                            : placeholder_length()) {
        word.is_literal = false;
        at_ += length;
      } else if (!quote && (is_space(c) || contains(";&|()<>", c))) {
        break;
      } else {
        word.is_literal &= !contains("$*?{}\\%~", c) && static_cast<unsigned char>(c) < 0x80;
        at_ = std::min(at_ + (c == '\\' && quote != '\'' ? 2 : 1), text_.size());
      }
    }
    drop(0);
    word.is_literal &= !contains(word.view(), "...") && !word.view().starts_with('[');
    return word;
  }

  const Excerpt& script_;
  std::string_view text_;
  Command start_;
  Command command_;
  std::vector<Command>& commands_;
  bool is_nested_;
  size_t at_ = 0;
  std::string here_document_end_;
};

// The lines behind a prompt, with their continuations. What lies between is output.
Excerpt typed_lines(const Excerpt& session, const Regex& prompt) {
  Excerpt typed;
  bool continues = false;
  for (auto line : split_lines(session.view())) {
    const auto match = prompt.find(line);
    if (!match && !continues) continue;
    line = continues ? without_prefix(line, "> ") : line.substr(match[0].size());
    continues = trim(line).ends_with('\\');
    typed.append(session.slice(line));
    typed.append("\n", session.source(line.substr(line.size())));
  }
  return typed;
}

Excerpt script_of(const Block& code) {
  static const Regex prompt(R"(^\s*(\([\w.-]+\) ?)?([\w.-]+@[\w.-]+\S*[$#%]|(~\S* ?)?\$|(~\S* )?%|❯|)"
                            R"(\[[\w.-]+@[^\]]*\][$#]|(\[[\w./~ -]+\] ?|[\w./:-]+)\$) +)");
  static const Regex notebook_prompt(R"(^\s*[!%])");
  const auto text = code.text.view();
  const Language language = language_of_fence(code.name);
  if (language == Language::python) {
    const bool has_escapes =
        text.starts_with('!') || text.starts_with('%') || contains(text, "\n!") || contains(text, "\n%");
    return has_escapes ? typed_lines(code.text, notebook_prompt) : Excerpt();
  }
  if (language != Language::shell &&
      !is_one_of(lower(code.name),
                 {"", "text", "txt", "none", "plaintext", "shell-script", "bash-session", "commandline", "cmd", "bat",
                  "batch", "powershell", "pwsh", "ps1", "doscon", "default", "fish"}))
    return {};
  const bool may_prompt = text.find_first_of("$%@\xe2") != npos;
  Excerpt typed = may_prompt ? typed_lines(code.text, prompt) : Excerpt();
  // `>` is a prompt only where it starts the block: elsewhere it goes on with a command, or redirects.
  static const Regex windows_prompt(R"(^\s*((PS )?[A-Z]:\\[^>]*|PS ?|>>)?> +)");
  const bool may_be_python = text.starts_with(">>>") && language != Language::shell;
  if (typed.empty() && !may_be_python && windows_prompt.is_in(before(text, "\n")))
    typed = typed_lines(code.text, windows_prompt);
  return typed.empty() ? code.text : typed;
}

}  // namespace

Commands read_commands(const Document& document) {
  Commands commands;
  for (const auto& block : document.blocks) {
    const BlockId id = document.id_of(block);
    if (block.kind == Block::Kind::code) {
      const Excerpt script = script_of(block);
      Lexer(script, {.block = id}, commands.all).read();
    }
    for (const auto& mark : block.inlines) {
      if (mark.kind != Inline::Kind::code && mark.role != "command") continue;
      const auto text = without_prefix(block.text.view(mark.range), "$ ");
      if (text.find_first_of(" \n") == npos && !text.starts_with("-D")) continue;
      Excerpt script;
      for (const auto line : split_lines(text)) {
        script.append(block.text.slice(line));
        script.append(" ", block.text.source(line.substr(line.size())));
      }
      Lexer(script, {.block = id, .offset = mark.range.begin}, commands.all).read();
    }
  }
  return commands;
}

}  // namespace checkdocs
