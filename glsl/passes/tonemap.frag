// Exposure, tone mapping and anti-aliasing, into the host's image.
#version 460

#include <passes/debug.glsl>
#include <passes/tone_curves.glsl>

const uint ASH_TONE_PBR_NEUTRAL = 0x1u;
const uint ASH_TONE_AGX = 0x2u;
const uint ASH_TONE_EXPOSE = 0x4u;
const uint ASH_TONE_ANTIALIAS = 0x8u;
const uint ASH_TONE_ENCODE_SRGB = 0x10u;
const uint ASH_TONE_SHOW_ATLAS = 0x20u;
layout(constant_id = 1001) const uint STEPS = 0u;

layout(set = 1, binding = 3) uniform sampler2D stored_radiance;

layout(push_constant) uniform Target {
    vec2 corner;    // of the viewport
    float largest;  // value that the format holds
} target;

layout(location = 0) out vec4 out_color;

bool does(uint step) {
    return (STEPS & step) != 0u;
}

// A host's own draws may have left anything there.
vec3 stored_at(ivec2 pixel) {
    return textureLod(stored_radiance, (vec2(pixel) + 0.5) / ash_view.size, 0.0).rgb;
}

vec3 color_at(ivec2 pixel) {
    vec3 color = ash_finite(stored_at(pixel)) * ((does(ASH_TONE_EXPOSE) ? lighting.exposure : 1.0) / ash_view.storage_scale);
    return does(ASH_TONE_PBR_NEUTRAL) ? pbr_neutral(color) : does(ASH_TONE_AGX) ? agx(color) : color;
}

// Roughly as it will be seen, 0 to 1.
float lightness_at(ivec2 pixel) {
    float stored = ash_finite(vec3(ash_luminance(stored_at(pixel)))).x + 1e-20;
    return stored * inversesqrt(stored * (stored + 0.5 * ash_view.storage_scale / lighting.exposure) + 1e-37);
}

// Follows the edge between two rows of pixels, in growing strides. Returns how far it runs, and
// whether it then steps onto this pixel's side.
vec2 edge_end(ivec2 pixel, ivec2 across, ivec2 along, float here, float there) {
    for (int i = 1, before = 0; i <= 14; before = i, i += 1 + i / 3) {
        float mean = 0.5 * (lightness_at(pixel + along * i) + lightness_at(pixel + along * i + across));
        float change = (mean - 0.5 * (here + there)) / (there - here);
        if (abs(change) > 0.25) return vec2(0.5 * float(i + before), float(change > 0.0));
    }
    return vec2(14.0, 0.0);
}

// Morphological anti-aliasing (Reshetov 2009; Lottes 2009): the length of a stair step tells how
// much of this pixel the other side covers. It blends after tone mapping, so bright edges are smooth too.
vec3 antialiased(ivec2 pixel) {
    float here = lightness_at(pixel);
    vec4 around = vec4(
        lightness_at(pixel - ivec2(1, 0)), lightness_at(pixel + ivec2(1, 0)),
        lightness_at(pixel - ivec2(0, 1)), lightness_at(pixel + ivec2(0, 1)));
    vec4 contrast = abs(around - here);
    if (max(ash_max3(contrast.xyz), contrast.w) < 0.06) return color_at(pixel);

    vec4 corners = vec4(
        lightness_at(pixel + ivec2(-1, -1)), lightness_at(pixel + ivec2(1, -1)),
        lightness_at(pixel + ivec2(-1, 1)), lightness_at(pixel + ivec2(1, 1)));
    vec3 bend_x = vec3(corners.x + corners.y, around.x + around.y, corners.z + corners.w) - 2.0 * vec3(around.z, here, around.w);
    vec3 bend_y = vec3(corners.x + corners.z, around.z + around.w, corners.y + corners.w) - 2.0 * vec3(around.x, here, around.y);
    bool upright = dot(abs(bend_x) - abs(bend_y), vec3(1.0, 2.0, 1.0)) > 0.0;
    vec2 sides = upright ? around.xy : around.zw;
    bool second = abs(sides.y - here) > abs(sides.x - here);
    float there = second ? sides.y : sides.x;
    if (there == here) return color_at(pixel);

    ivec2 across = (upright ? ivec2(1, 0) : ivec2(0, 1)) * (second ? 1 : -1);
    vec2 ahead = edge_end(pixel, across, across.yx, here, there), behind = edge_end(pixel, across, -across.yx, here, there);
    vec2 nearer = ahead.x < behind.x ? ahead : behind;
    float covered = nearer.y * (0.5 - nearer.x / (ahead.x + behind.x));
    // A step of one pixel has no length to go by; it takes after its neighbours.
    float isolation = ash_saturate(abs(dot(around, vec4(0.25)) - here) / abs(there - here));
    return mix(color_at(pixel), color_at(pixel + across), max(covered, 0.7 * isolation * min(isolation, 0.55)));
}

// An atlas, fitted to the view's shorter side. What no map uses in this frame is dark blue.
vec3 atlas_color(vec2 place) {
    vec2 uv = place / min(ash_view.size.x, ash_view.size.y);
    if (lighting.debug_view == ASH_DEBUG_CASCADE_ATLAS) {
        ivec2 size = textureSize(ash_cascade_atlas, 0), texel = ivec2(uv * float(max(size.x, size.y)));
        for (uint i = 0u; i < lighting.cascade_count; i++) {
            ivec4 rect = ivec4(lighting.cascade_rects[i]);
            if (any(greaterThanEqual(uvec2(texel - rect.xy), uvec2(rect.zw)))) continue;
            AshShadowLookup map = AshShadowLookup(
                ash_view.per_cascade_texel, rect.xy, lighting.cascade_scrolls[i].xy, rect.z, vec2(0.0), 0.0, vec2(0.0));
            return vec3(pow(ash_shadow_depth(ash_cascade_atlas, map, vec2(texel - rect.xy) + 0.5) + 1e-9, 2.2));
        }
    } else {
        vec2 texel = uv * vec2(textureSize(ash_positional_atlas, 0));
        for (uint i = 0u; i < 6u * lighting.caster_count; i++) {
            vec4 tile = lighting.casters[i / 6u].tiles[i % 6u];
            if (any(lessThan(texel, tile.xy)) || any(greaterThanEqual(texel, tile.xy + tile.z))) continue;
            float per_metre = texelFetch(ash_positional_atlas, ivec2(texel), 0).r / lighting.casters[i / 6u].near;
            return vec3(per_metre / (per_metre + 0.5));
        }
    }
    return vec3(0.0, 0.0, 0.02);
}

void main() {
    vec2 place = gl_FragCoord.xy - target.corner;
    vec3 color = does(ASH_TONE_SHOW_ATLAS) ? atlas_color(place)
               : does(ASH_TONE_ANTIALIAS) ? antialiased(ivec2(place)) : color_at(ivec2(place));
    color = clamp(color, 0.0, target.largest);
    out_color = vec4(does(ASH_TONE_ENCODE_SRGB) ? encode_srgb(color) : color, 1.0);
}
