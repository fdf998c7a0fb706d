// Writes the whole G-buffer.
#version 460

#include <passes/fragment.glsl>

layout(location = 0) out uvec2 ash_out_geometry;
layout(location = 1) out uvec4 ash_out_material;

void main() {
    Surface surface = ash_fragment_surface();
    if (ash_is_cut_out(surface)) discard;
    ash_out_geometry = ash_encode_geometry(surface);
    ash_out_material = ash_encode_material(surface);
}
