// Small tools. Every name in this library starts with ash_, ASH_ or Ash, which leaves the rest to you.
#ifndef ASHLIGHT_MATH
#define ASHLIGHT_MATH

const float ASH_PI = 3.14159265359;

float ash_saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float ash_max3(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float ash_luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Like normalize, but zero stays zero.
vec3 ash_unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec3 ash_rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// Zero where a channel is negative, infinite or NaN. It tests bits, which no compiler reasons away.
vec3 ash_finite(vec3 radiance) {
    return mix(vec3(0.0), radiance, lessThan(floatBitsToUint(radiance), uvec3(0x7F800000u)));
}

// Interleaved gradient noise, 0 to 1 (Jimenez 2014, "Next Generation Post Processing in Call of Duty").
float ash_pixel_noise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

// Turns by the golden angle. Repeated, it spreads samples evenly over a disc (Vogel 1979).
vec2 ash_golden_turn(vec2 v) {
    return mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * v;
}

vec2 ash_direction_at(float turns) {
    return vec2(cos(2.0 * ASH_PI * turns), sin(2.0 * ASH_PI * turns));
}

// The cube face that a direction points at: +X, -X, +Y, -Y, +Z, -Z.
uint ash_cube_face(vec3 direction) {
    vec3 size = abs(direction);
    if (size.x >= size.y && size.x >= size.z) return direction.x > 0.0 ? 0u : 1u;
    if (size.y >= size.z) return direction.y > 0.0 ? 2u : 3u;
    return direction.z > 0.0 ? 4u : 5u;
}

// A vector as a face sees it: right, down and ahead, with Vulkan's orientation of cube faces.
vec3 ash_to_cube_face(uint face, vec3 v) {
    float side = (face & 1u) == 0u ? 1.0 : -1.0;
    return face < 2u ? vec3(-side * v.z, -v.y, side * v.x)
         : face < 4u ? vec3(v.x, side * v.z, side * v.y)
                     : vec3(side * v.x, -v.y, side * v.z);
}

#endif
