#include "code/calls.h"

#include "base/strings.h"

namespace checkdocs {
namespace {

bool is_collection(Node value) { return is_one_of(value.kind(), {"list", "tuple", "set", "dictionary"}); }

std::vector<Misfit> wrong_keywords(const Call& call, const std::vector<Parameter>& parameters) {
  std::vector<Misfit> misfits;
  if (has_kind(parameters, Parameter::Kind::double_star)) return misfits;
  for (const auto& argument : call.arguments) {
    if (argument.keyword.empty()) continue;
    const Parameter* parameter = find_parameter(parameters, argument.keyword);
    if (parameter && parameter->takes_keyword()) continue;
    const bool is_named = parameter && parameter->takes_position();
    misfits.push_back(
        {is_named ? Misfit::Kind::positional_only : Misfit::Kind::unknown_keyword, argument.keyword, argument.span});
  }
  return misfits;
}

}  // namespace

Call read_call(Node list) {
  if (list.is("generator_expression")) return {{{.span = list.span()}}};
  Call read;
  std::string between(list.text());
  for (const Node node : list.children()) {
    between.replace(node.span().begin - list.span().begin, node.span().size(), node.span().size(), ' ');
    if (node.is("keyword_argument")) {
      const Node name = node.field("name");
      read.arguments.push_back({std::string(name.text()), name.span(), is_collection(node.field("value"))});
    } else if (node.is("dictionary_splat")) {
      read.may_omit = true;
    } else if (is_one_of(node.kind(), {"list_splat", "ellipsis", "parameter_pack_expansion"})) {
      read.hides_positions = true;
    } else if (!node.is("line_continuation")) {
      read.arguments.push_back({"", node.span(), is_collection(node)});
    }
  }
  read.may_omit |= between.find_first_of("#/") != npos;
  return read;
}

const Parameter* receiver_of(const Call& call, size_t argument, const std::vector<Parameter>& parameters) {
  const std::string& keyword = call.arguments[argument].keyword;
  if (!keyword.empty()) {
    const Parameter* named = find_parameter(parameters, keyword);
    return named && named->takes_keyword() ? named : nullptr;
  }
  const bool has_place = !call.hides_positions && argument < parameters.size() && parameters[argument].takes_position();
  return has_place ? &parameters[argument] : nullptr;
}

std::vector<Misfit> misfits_of(const Call& call, const std::vector<Parameter>& parameters) {
  if (auto wrong = wrong_keywords(call, parameters); !wrong.empty() || call.hides_positions) return wrong;

  std::vector<const Parameter*> given;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Argument& argument = call.arguments[index];
    const Parameter* receiver = receiver_of(call, index, parameters);
    if (receiver && holds(given, receiver)) return {{Misfit::Kind::given_twice, receiver->name, argument.span}};
    if (receiver) given.push_back(receiver);
    if (!receiver && argument.keyword.empty() && !has_kind(parameters, Parameter::Kind::star)) {
      return {{Misfit::Kind::too_many, "", argument.span}};
    }
  }
  if (call.may_omit) return {};
  for (const auto& parameter : parameters) {
    if (parameter.is_variadic() || parameter.is_optional || holds(given, &parameter)) continue;
    return {{Misfit::Kind::missing, parameter.name, {}}};
  }
  return {};
}

}  // namespace checkdocs
