// An example often uses an object that it never makes. What it does with the object may still tell its class.
#pragma once

#include "graph/resolver/resolver.h"

namespace checkdocs {

struct LikelyClass {
  Resolution member;    // absent from the class; or else unknown
  size_t agreeing = 0;  // how many other members the file takes from the object, all of which the class has
};

// For the member at `name`, of a variable in which our code keeps objects of one of its classes.
LikelyClass likely_class_at(Place name, const Codebase& code);

}  // namespace checkdocs
