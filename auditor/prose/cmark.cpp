#include "prose/cmark.h"

#include <cmark-gfm-extension_api.h>

// Declared here because conda-forge's header for it does not compile.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace checkdocs {

CmarkTree parse_cmark(std::string_view markdown) {
  static cmark_syntax_extension* const tables = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                      cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), tables);
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

std::string_view literal_of(cmark_node* node) {
  const char* literal = cmark_node_get_literal(node);
  return literal ? literal : "";
}

}  // namespace checkdocs
