// Writes the G-buffer. Where nothing reads the material, its attachment is left out.
#version 460

#include <passes/fragment.glsl>

layout(location = 0) out uvec2 ash_out_geometry;
#ifndef ASH_GEOMETRY_ONLY
layout(location = 1) out uvec4 ash_out_material;
#endif

void main() {
    Surface surface = ash_fragment_surface();
    if (ash_uses(ASH_USES_ALPHA_TEST) && surface.alpha < ash_material.alpha_cutoff) discard;
    ash_out_geometry = ash_encode_geometry(surface);
#ifndef ASH_GEOMETRY_ONLY
    ash_out_material = ash_encode_material(surface);
#endif
}
