// Times CGAL's triangular expansion.
//
//   cgal exact|inexact ROUNDS < scene
//
// The scene is a count and that many walls (x y x y), then a count and that many eyes (x y).
// Prints the seconds of set-up, the seconds of a query in the best round, then each eye's area.
// "inexact" takes the faster kernel, which needs walls that meet only at their ends.

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_walk_along_line_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

static double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <class Face>
double area(Face face) {
    double twice = 0;
    auto edge = face->outer_ccb();
    do {
        const auto &a = edge->source()->point(), &b = edge->target()->point();
        twice += CGAL::to_double(a.x() * b.y() - a.y() * b.x());
    } while (++edge != face->outer_ccb());
    return twice / 2;
}

template <class Kernel, bool may_cross>
void run(int rounds) {
    using Traits = CGAL::Arr_segment_traits_2<Kernel>;
    using Arrangement = CGAL::Arrangement_2<Traits>;
    using Face = typename Arrangement::Face_const_handle;
    using Point = typename Kernel::Point_2;

    auto read_point = [] {
        double x, y;
        std::cin >> x >> y;
        return Point(x, y);
    };
    size_t count;
    std::vector<typename Traits::X_monotone_curve_2> walls;
    for (std::cin >> count; count > 0; count--) {
        Point a = read_point(), b = read_point();
        walls.emplace_back(a, b);
    }
    std::vector<Point> eyes;
    for (std::cin >> count; count > 0; count--) eyes.push_back(read_point());

    double start = now();
    Arrangement arrangement;
    if constexpr (may_cross) {
        CGAL::insert(arrangement, walls.begin(), walls.end());
    } else {
        CGAL::insert_non_intersecting_curves(arrangement, walls.begin(), walls.end());
    }
    CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false> expansion(arrangement);
    std::printf("%.9g\n", now() - start);

    // A query needs the face that holds its eye. Finding it is left out of the time.
    CGAL::Arr_walk_along_line_point_location<Arrangement> locator(arrangement);
    std::vector<Face> faces;
    for (const Point &eye : eyes) faces.push_back(boost::get<Face>(locator.locate(eye)));

    // The inexact kernel throws on some eyes. Those get the area NaN, and are not timed.
    Arrangement seen;
    std::vector<double> areas(eyes.size(), NAN);
    std::vector<size_t> answered;
    for (size_t i = 0; i < eyes.size(); i++) {
        try {
            areas[i] = area(expansion.compute_visibility(eyes[i], faces[i], seen));
            answered.push_back(i);
        } catch (const std::exception &) {
        }
    }
    double best = INFINITY;
    for (int round = 0; round < rounds; round++) {
        start = now();
        for (size_t i : answered) expansion.compute_visibility(eyes[i], faces[i], seen);
        best = std::min(best, now() - start);
    }
    std::printf("%.9g\n", best / answered.size());
    for (double area : areas) std::printf("%.17g\n", area);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int rounds = std::stoi(argv[2]);
    if (std::string(argv[1]) == "exact") {
        run<CGAL::Exact_predicates_exact_constructions_kernel, true>(rounds);
    } else {
        run<CGAL::Exact_predicates_inexact_constructions_kernel, false>(rounds);
    }
}
