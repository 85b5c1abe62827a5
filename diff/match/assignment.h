#ifndef GOLDENDIFF_DIFF_MATCH_ASSIGNMENT_H_
#define GOLDENDIFF_DIFF_MATCH_ASSIGNMENT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "diff/match/group.h"
#include "diff/match/likeness.h"
#include "diff/match/pairing.h"

// Pairs the members of a group so that the sum of the pairs' benefits is high, and notes a doubt
// wherever another choice would be nearly as good.
//
//   Assignment assignment(pairing, meter, scripts);
//   assignment.ProposeAmong(scripts);
//   std::move(assignment).Solve([](const Proposal& p) { return Verdict{20 - p.likeness.cost}; });
namespace gd::inline diff {

struct Proposal {
  IdPair pair;
  Likeness likeness;
  double lowest_cost = 0;  // Of all the proposals for this new instance.
};

struct Verdict {
  double benefit;  // Only a pair with a benefit above zero is made.
  Rule rule = Rule::kSimilarity;
  bool is_in_doubt = false;  // However large the benefit.
  bool is_final = true;  // If not, a later pass will make the pair if nothing else claims the two.
};

class Assignment {
 public:
  // `carry` is the motion of the members' surroundings.
  Assignment(Pairing& pairing, LikenessMeter& meter, const Group& members,
             const Motion& carry = {});

  // The instances given to these must be members.
  void Propose(IdPair pair) { pairs_.push_back(pair); }
  // In a small bucket, proposes every pair and returns true. In a large one, proposes those that
  // share a rare feature or stand near each other, which keeps the time near-linear.
  bool ProposeAmong(const Group& bucket);

  void KeepProposals(absl::FunctionRef<bool(IdPair)> keep) {
    std::erase_if(pairs_, [&](IdPair pair) { return !keep(pair); });
  }
  bool has_proposals() const { return !pairs_.empty(); }

  // `judge` may rule a proposal out by giving no verdict.
  void Solve(absl::FunctionRef<std::optional<Verdict>(const Proposal&)> judge) &&;

 private:
  static constexpr uint32_t kNoOption = ~uint32_t{0};
  struct Option {
    std::array<uint32_t, 2> members;
    Verdict verdict;
    double cost, margin;
  };

  uint32_t IndexOf(OldOrNew which, InstanceId id) const;
  const Traits& TraitsOf(OldOrNew which, InstanceId id);
  void ProposeByRareFeatures(const Group& bucket);
  void ProposeNearest(const Group& bucket);

  IdPair PairOf(const Option& option) const {
    return {members_[kOld][option.members[kOld]], members_[kNew][option.members[kNew]]};
  }
  uint32_t chosen(OldOrNew which, const Option& option) const {
    return chosen_[which][option.members[which]];
  }
  // The option that pairs the two whom `option` would leave without a partner, if it is any good.
  uint32_t Complement(const Option& option) const;
  // What the sum of benefits would gain by taking the option, and its complement.
  double Gain(const Option& option) const;
  void Choose(uint32_t index);

  Pairing* pairing_;
  LikenessMeter* meter_;
  const Group& members_;
  Motion carry_;
  std::array<std::vector<std::optional<Traits>>, 2> traits_;  // By member, made when needed.
  std::vector<IdPair> pairs_;
  std::vector<Option> options_;                  // Sorted by members.
  std::vector<uint32_t> first_options_;          // By old member, and one more.
  std::array<std::vector<uint32_t>, 2> chosen_;  // By member: an index into `options_`.
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_ASSIGNMENT_H_
