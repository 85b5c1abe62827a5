#ifndef GOLDENDIFF_TESTING_FUZZ_READER_CHECKS_H_
#define GOLDENDIFF_TESTING_FUZZ_READER_CHECKS_H_

#include <string_view>

// The bodies of the fuzz targets whose input is a file, or a part of one.
namespace gd::inline harness {

void CheckModelReader(std::string_view file);
void CheckGoldenReader(std::string_view file);
void CheckAttributeReader(std::string_view blob);
void CheckDirectiveReader(std::string_view file);

}  // namespace gd::inline harness

#endif  // GOLDENDIFF_TESTING_FUZZ_READER_CHECKS_H_
