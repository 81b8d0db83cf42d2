#include "rules/tests/evidence.h"

#include "base/data.h"
#include "base/targets.h"
#include "code/literals.h"
#include "code/op_name.h"
#include "graph/kernels/backing.h"
#include "graph/kernels/op_claims.h"
#include "graph/policy/sets.h"
#include "rules/policy/terms.h"
#include "rules/tests/conditions.h"

namespace checkdocs::rules {
namespace {

// `add` of `aten::add_.Tensor` and of `torch.add`: tests call an op by the name of its family.
std::string_view family_of(std::string_view name) {
  return trim(contains(name, "::") ? before(after_last(name, "::"), ".") : last_name(name), "_");
}

// The tests or listed cases that a rule accepts, by the names that they use.
class Witnesses {
 public:
  Witnesses(const EvidenceRule& rule, const Codebase& code) : code_(code) {
    if (rule.case_key.empty()) {
      for (const TestSubject& subject : chosen_subjects(rule.choice, code)) add_test(subject);
      return;
    }
    for (const File* file : chosen_files(code.files(), rule.choice.files))
      add_cases(*file, file->data().root, rule.case_key);
  }

  Place find(const Member& member, const Target& target) const {
    const Op* op = code_.view<Ops>().find(before(member.name, "."));
    if (const Place place = op && !tests_.empty() ? reaching(*op, target) : Place()) return place;
    for (const auto& name : member.spellings) {
      if (const Place place = naming(name, target)) return place;
    }
    return naming(member.name, target);
  }

 private:
  struct Witness {
    Place place;
    Allowed devices;
    Allowed dtypes;
  };

  void add_test(const TestSubject& subject) {
    Witness witness{subject.place, {{"cpu"}}, {{"float32"}}};
    // Of a function that no framework collects, we know no devices or dtypes.
    witness.devices.is_open = witness.dtypes.is_open = subject.tests.empty();
    for (const Test* test : subject.tests) {
      if (!test->is_live()) return;
      tests_.insert(test);
      witness.devices.add(test->devices);
      witness.dtypes.add(test->dtypes);
    }
    all_.push_back(std::move(witness));
    for (const Vertex* vertex : subject.scope) {
      for (const UnitReference& reference : vertex->unit->references) {
        if (reference.kind != UnitReference::Kind::name) continue;
        for (const auto part : split(reference.text, ".")) add_name(part);
        if (reference.text.starts_with("torch.")) add_name(read_called_op(reference.text).name);
      }
    }
  }

  void add_cases(const File& file, const Data& data, const std::string& key) {
    for (const Data& item : data.items) add_cases(file, item, key);
    if (data[key].kind != Data::Kind::string) return;
    Witness witness{{&file, data[key].span}};
    note_targets(data, witness);
    witness.devices.is_open = witness.devices.named.empty();
    witness.dtypes.is_open = witness.dtypes.named.empty();
    all_.push_back(std::move(witness));
    add_name(data[key].text);
    add_name(read_called_op(data[key].text).name);
  }

  void note_targets(const Data& data, Witness& witness) const {
    for (const Data& item : data.items) note_targets(item, witness);
    const auto word = before(data.text, ":");
    const auto device = holds(code_.view<Ops>().devices(), word) ? word : device_named(word);
    if (!device.empty()) witness.devices.add({{device}});
    if (const auto dtype = dtype_named(word); !dtype.empty()) witness.dtypes.add({{dtype}});
  }

  void add_name(std::string_view name) {
    auto& witnesses = by_name_[std::string(family_of(name))];
    if (witnesses.empty() || witnesses.back() != all_.size() - 1) witnesses.push_back(all_.size() - 1);
  }

  Place naming(std::string_view name, const Target& target) const {
    const auto admits = [](const Allowed& allowed, const std::string& wanted) {
      return wanted.empty() || allowed.is_open || holds(allowed.named, wanted);
    };
    if (const auto* witnesses = lookup(by_name_, family_of(name))) {
      for (const size_t at : *witnesses) {
        if (admits(all_[at].devices, target.device) && admits(all_[at].dtypes, target.dtype)) return all_[at].place;
      }
    }
    return {};
  }

  Place reaching(const Op& op, const Target& target) const {
    const auto admits = [&](const Test& test) {
      return tests_.contains(&test) && test.allows(target.device, target.dtype);
    };
    const Trial& trial = trials_.get(describe(target), [&] { return Trial(code_, target.device, admits); });
    return trial.backs(op) ? trial.backing_of(op).test->place : Place();
  }

  const Codebase& code_;
  std::vector<Witness> all_;
  StringMap<std::vector<size_t>> by_name_;
  std::unordered_set<const Test*> tests_;
  LazyMap<Trial> trials_;
};

// One for each op, whatever its overloads and registrations.
std::vector<Member> ops_of(const EvidenceRule& rule, const Context& context) {
  std::vector<Member> members;
  if (rule.ops) {
    members = context.docs.view<Sets>().of(*rule.ops).members;
  } else {
    for (const Op& op : context.code.view<Ops>().all()) {
      if (op.kind == Op::Kind::registered) members.push_back({op.name, op.place});
    }
  }
  StringSet seen;
  std::vector<Member> distinct;
  for (Member& member : members) {
    if (contains(member.name, "::")) member.name = std::string(before(member.name, "."));
    if (member.place && seen.insert(member.name).second) distinct.push_back(std::move(member));
  }
  return distinct;
}

std::vector<Target> targets_of(const EvidenceRule& rule) {
  const auto or_any = [](const std::vector<std::string>& names) {
    return names.empty() ? std::vector<std::string>(1) : names;
  };
  std::vector<Target> targets;
  for (const auto& device : or_any(rule.devices)) {
    for (const auto& dtype : or_any(rule.dtypes)) targets.push_back({device, dtype});
  }
  return targets;
}

Verdict judge(const Member& op, const EvidenceRule& rule, const Witnesses& witnesses) {
  const std::string noun = rule.case_key.empty() ? "test" : "case";
  const std::string files = join(rule.choice.files.globs, " or ");
  const Place some = witnesses.find(op, {});
  if (!some) {
    return drifted("`{}` has no {} in {}", op.name, noun, files)
        .because(fmt::format("no live {} there names or reaches it", noun))
        .fixed_by(fmt::format("Add a {} for it", noun));
  }
  std::vector<std::string> missing;
  for (const Target& target : targets_of(rule)) {
    if (!witnesses.find(op, target)) missing.push_back(describe(target));
  }
  if (missing.empty()) return verified(some, fmt::format("it has a {}", noun));
  return drifted("`{}` has no {} for {} in {}", op.name, noun, join(missing, " or "), files)
      .because(fmt::format("it has another {} here", noun), some)
      .fixed_by(fmt::format("Add a {} for {}", noun, join(missing, " and ")));
}

}  // namespace

void judge_evidence(const EvidenceRule& rule, const Context& context, Ledger& ledger) {
  if (rule.term.only_new && !context.has_base) return;
  // With no such files at all, the finding is `unmatched-config`'s.
  if (chosen_files(context.code.files(), rule.choice.files).empty()) return;
  const auto ops = ops_of(rule, context);
  if (std::ranges::none_of(ops, [&](const Member& op) { return context.wants(*op.place.file); })) return;
  const Witnesses witnesses(rule, context.code);
  for (const Member& op : ops) {
    ledger.record(op.place, op.name, under(rule.term, context, judge(op, rule, witnesses)));
  }
}

}  // namespace checkdocs::rules
