#ifndef GOLDENDIFF_TESTING_FUZZ_BLOB_CHECKS_H_
#define GOLDENDIFF_TESTING_FUZZ_BLOB_CHECKS_H_

#include <string>
#include <string_view>
#include <vector>

// The fuzz targets of the blob decoders, each with its seeds. An input is one blob, and a check
// throws as those of checks.h do: CheckTerrainBlob(TerrainSeeds()[0]).
namespace gd::inline harness {

void CheckTerrainBlob(std::string_view blob);  // Smooth and blocky.
void CheckMeshBlob(std::string_view blob);     // Collision hulls and the meshes of unions.
void CheckPartsBlob(std::string_view blob);    // The source parts of unions.
void CheckFieldsBlob(std::string_view blob);   // Every kind that divides into fields.

std::vector<std::string> TerrainSeeds();
std::vector<std::string> MeshSeeds();
std::vector<std::string> PartsSeeds();
std::vector<std::string> FieldsSeeds();

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_BLOB_CHECKS_H_
