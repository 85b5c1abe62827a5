#ifndef GOLDENDIFF_GOLDEN_VIEW_ROJO_H_
#define GOLDENDIFF_GOLDEN_VIEW_ROJO_H_

#include <string_view>
#include <vector>

#include "base/hash_table.h"
#include "codec/model/value.h"

// Rojo splits a place into files, so it also records each reference in two string attributes: a
// weld with `Rojo_Target_Part0` = "a1" points to the part with `Rojo_Id` = "a1". Its syncback
// command may renew all of these strings at once.
//
// A view hides the id. It hides the target too where `Part0` already points to that part, and
// otherwise shows it as a reference. A target that the file does not hold stays a string.
namespace gd::inline golden {

struct ViewPlan;

// As a view names the attributes.
inline constexpr std::string_view kRojoId = "@Rojo_Id";
inline constexpr std::string_view kRojoTargetPrefix = "@Rojo_Target_";

class RojoIds {
 public:
  // Needs the plan's tables and roles. The ids view the Document.
  void Read(const ViewPlan& plan);

  // Empty if the instance has none.
  std::string_view Of(InstanceId id) const { return ids_.empty() ? std::string_view() : ids_[id]; }
  // The instance with that id, or kNoInstance unless there is exactly one. Hidden instances
  // count only if no shown one has it.
  InstanceId Find(std::string_view rojo_id) const;

 private:
  void Add(const ViewPlan& plan, InstanceId id, Value value);

  std::vector<std::string_view> ids_;  // By InstanceId. Empty if no instance has one.
  HashMap<std::string_view, InstanceId> owners_, hidden_owners_;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_ROJO_H_
