// An engine's own material: written to ashlight's G-buffer, or lit through its library.
#version 460

#include <ashlight/ashlight.glsl>

layout(location = 0) in Fragment {
    vec3 position;
    flat vec3 normal;
    flat vec4 color;
} fragment;

#ifdef GBUFFER
layout(location = 0) out uvec2 geometry;
layout(location = 1) out uvec4 material;
#else
layout(location = 0) out vec4 radiance;
#endif

void main() {
    Surface surface = ash_surface(fragment.position, fragment.normal, gl_FragCoord.xyz);
    ash_set_material(surface, fragment.color.rgb, 0.0, 0.6);
#ifdef GBUFFER
#ifdef FORWARD
    surface.flags |= ASH_SHADED_FORWARD;
#endif
    geometry = ash_encode_geometry(surface);
    material = ash_encode_material(surface);
#else
#ifdef FORWARD
    ash_use_gbuffer(surface);
#endif
    // Any model of your own can stand here; see ash_lights_at for the loop over the lights.
    radiance = vec4(ash_store_radiance(ash_standard_radiance(surface)), fragment.color.a);
#endif
}
