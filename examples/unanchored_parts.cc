// Lists the parts that are not anchored, and so fall when the game starts. Exits 1 if there are
// any.

#include <goldendiff.hpp>
#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: " << argv[0] << " FILE\n";
    return 2;
  }
  try {
    const auto place = goldendiff::Document::Open(argv[1]);
    bool found = false;
    for (gd_instance id = 0; id < place.instance_count(); ++id) {
      const goldendiff::Instance instance = place.instance(id);
      const goldendiff::Value anchored = instance.Properties()["Anchored"];
      if (anchored.kind() == GD_KIND_BOOL && anchored.integer() == 0) {
        std::cout << instance.class_name() << ' ' << instance.Path() << '\n';
        found = true;
      }
    }
    return found ? 1 : 0;
  } catch (const goldendiff::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
