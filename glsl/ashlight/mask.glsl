// How a light's strength varies: by distance, across its cone, and by its mask.
#ifndef ASHLIGHT_MASK
#define ASHLIGHT_MASK

#include <ashlight/block.glsl>
#include <ashlight/math.glsl>
#include <ashlight/view.glsl>

const uint ASH_MASK_CUBE = 1u;
const uint ASH_MASK_PROJECTOR = 2u;
const uint ASH_MASK_POLAR = 3u;  // an IES profile

// Every mask and falloff curve of the scene.
layout(set = 0, binding = 9) uniform sampler2D ash_mask_atlas;

vec2 ash_unpack_texels(uint halves) {
    return vec2(halves & 0xFFFFu, halves >> 16);
}

// Atlas coordinates of a place in a rectangle, all in texels. Filtering stays inside the rectangle.
vec2 ash_in_mask_atlas(vec2 corner, vec2 size, vec2 place) {
    return (corner + clamp(place, vec2(0.5), size - 0.5)) / vec2(textureSize(ash_mask_atlas, 0));
}

// KHR_lights_punctual's falloff, with any exponent. It stops growing 0.01 mm from the light.
float ash_falloff(float distance, float range, float exponent) {
    float along = distance / range;
    float window = 1.0 - (ash_has(ASH_FEATURE_EXPONENTS) ? pow(clamp(along, 1e-30, 1.0), exponent) : (along * along) * (along * along));
    return ash_saturate(window) / max(distance * distance, 1e-10);
}

// KHR_lights_punctual's cone. `cos_angle` is measured from the spot's axis.
float ash_cone(float cos_angle, float cos_inner, float cos_outer) {
    float inside = ash_saturate((cos_angle - cos_outer) / max(cos_inner - cos_outer, 1e-6));
    return inside * inside;
}

// The falloff of lighting.lights[index]: its curve if it has one.
float ash_light_falloff(uint index, float distance) {
    float range = lighting.lights[index].range;
    if (ash_has(ASH_FEATURE_MASKS) && lighting.lights[index].curve_size != 0u) {
        vec2 size = ash_unpack_texels(lighting.lights[index].curve_size);
        vec2 corner = ash_unpack_texels(lighting.lights[index].curve_corner);
        return textureLod(ash_mask_atlas, ash_in_mask_atlas(corner, size, 0.5 + distance / range * (size - 1.0)), 0.0).r;
    }
    return ash_falloff(distance, range, lighting.lights[index].falloff_exponent);
}

bool ash_has_mask(uint index) {
    return ash_has(ASH_FEATURE_MASKS) && lighting.lights[index].mask_kind != 0u;
}

// Where in ash_mask_atlas a masked light's ray in this unit world direction finds its colour.
vec2 ash_mask_coordinates(uint index, vec3 from_light) {
    vec3 ray = ash_rotate(lighting.lights[index].rotation * vec4(-1.0, -1.0, -1.0, 1.0), from_light);
    vec2 corner = ash_unpack_texels(lighting.lights[index].mask_corner);
    vec2 size = ash_unpack_texels(lighting.lights[index].mask_size);
    uint kind = lighting.lights[index].mask_kind;

    if (kind == ASH_MASK_CUBE) {
        uint face = ash_cube_face(ray);
        vec3 seen = ash_to_cube_face(face, ray);
        vec2 side = size / vec2(3.0, 2.0);
        return ash_in_mask_atlas(corner + side * vec2(face % 3u, face / 3u), side, (0.5 + 0.5 * seen.xy / seen.z) * side);
    }
    if (kind == ASH_MASK_PROJECTOR) {
        float cos_outer = clamp(lighting.lights[index].cos_outer, 0.01, 0.9999999);
        float half_width = max(-ray.z, 1e-6) * sqrt(1.0 - cos_outer * cos_outer) / cos_outer;
        return ash_in_mask_atlas(corner, size, (0.5 + vec2(0.5, -0.5) * ray.xy / half_width) * size);
    }
    float around = ray.xy == vec2(0.0) ? 0.0 : fract(atan(ray.y, ray.x) / (2.0 * ASH_PI));
    float from_nadir = atan(length(ray.xy), -ray.z) / ASH_PI;
    return ash_in_mask_atlas(corner, size, 0.5 + vec2(around, from_nadir) * (size - 1.0));
}

vec3 ash_light_mask(uint index, vec3 from_light) {
    if (!ash_has_mask(index)) return vec3(1.0);
    return textureLod(ash_mask_atlas, ash_mask_coordinates(index, from_light), 0.0).rgb;
}

#endif
