#ifndef GOLDENDIFF_GOLDEN_VIEW_ROJO_H_
#define GOLDENDIFF_GOLDEN_VIEW_ROJO_H_

#include <string_view>
#include <vector>

// Rojo splits a place into files, so it also records each reference in two string attributes: a
// weld with `Rojo_Target_Part0` = "a1" points to the part with `Rojo_Id` = "a1". Its syncback
// command may renew all of these strings at once.
namespace gd {

struct ViewPlan;

// As a view names the attributes.
inline constexpr std::string_view kRojoId = "@Rojo_Id";
inline constexpr std::string_view kRojoTargetPrefix = "@Rojo_Target_";

// By InstanceId, or empty if no instance has an id. The strings view the Document.
std::vector<std::string_view> ReadRojoIds(const ViewPlan& plan);

}  // namespace gd

#endif  // GOLDENDIFF_GOLDEN_VIEW_ROJO_H_
