// The peer of `partita arrangement count`: CGAL's exact arrangement, built by aggregate insertion.
// Reads rows "a b c" of whole numbers for the lines ax + by = c, and prints the number of faces.

#include <CGAL/Arr_linear_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <vector>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Traits = CGAL::Arr_linear_traits_2<Kernel>;

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    std::ifstream rows(argv[1]);
    std::vector<Traits::X_monotone_curve_2> lines;
    for (int a, b, c; rows >> a >> b >> c;) lines.emplace_back(Kernel::Line_2(a, b, -c));
    CGAL::Arrangement_2<Traits> arrangement;
    CGAL::insert(arrangement, lines.begin(), lines.end());
    std::cout << arrangement.number_of_faces() << std::endl;
    // Taking the arrangement apart again is no part of counting.
    std::_Exit(0);
}
