// The lights that reach a surface:
//
//     PointLight light;
//     for (AshLightCursor cursor = ash_lights_at(surface); ash_next_light(cursor, surface, light);) { ... }
#ifndef ASHLIGHT_LIGHTS
#define ASHLIGHT_LIGHTS

#include <ashlight/bins.glsl>
#include <ashlight/mask.glsl>
#include <ashlight/occlusion.glsl>
#include <ashlight/shadow.glsl>

struct AshLightCursor {
    uint next;
    uint end;
    bool binned;  // whether it counts bin entries or lights
};

// Whether the range and cone of lighting.lights[index] hold the surface, and it is not baked into it.
bool ash_reaches(uint index, Surface surface) {
    vec3 from_light = surface.position - lighting.lights[index].position;
    float range = lighting.lights[index].range, distance_squared = dot(from_light, from_light);
    if (!(distance_squared < range * range)) return false;
    if (!ash_has(ASH_FEATURE_LIGHTS_BEHIND) && dot(from_light, surface.normal) >= 0.0) return false;
    if (ash_has(ASH_FEATURE_MASKS) && ash_is(surface, ASH_LIGHT_MAPPED) && lighting.lights[index].baked != 0u) return false;
    if (!ash_has(ASH_FEATURE_SPOTS) || lighting.lights[index].type != ASH_SPOT) return true;
    return dot(from_light, lighting.lights[index].direction) > lighting.lights[index].cos_outer * sqrt(distance_squared);
}

// lighting.lights[index] as the surface sees it, with its falloff, cone, mask and shadows.
PointLight ash_point_light(uint index, Surface surface) {
    PointLight light;
    light.index = index;
    light.position = lighting.lights[index].position;
    light.color = lighting.lights[index].color;
    light.illuminance = lighting.lights[index].illuminance;
    light.range = lighting.lights[index].range;
    light.falloff_exponent = lighting.lights[index].falloff_exponent;
    light.specular_strength = lighting.lights[index].specular_strength;
    light.user = lighting.lights[index].user;
    light.type = lighting.lights[index].type;
    light.direction = lighting.lights[index].direction;
    light.radius = lighting.lights[index].radius;

    vec3 offset = light.position - surface.position;
    float distance_squared = dot(offset, offset), per_metre = inversesqrt(max(distance_squared, 1e-36));
    light.to_light = offset * per_metre;
    light.distance = distance_squared * per_metre;
    light.attenuation = ash_light_falloff(index, light.distance);
    if (ash_has(ASH_FEATURE_SPOTS) && light.type == ASH_SPOT) {
        float cos_angle = -dot(light.to_light, light.direction);
        light.attenuation *= ash_cone(cos_angle, lighting.lights[index].cos_inner, lighting.lights[index].cos_outer);
    }
    light.has_mask = ash_has_mask(index);
    light.mask = ash_light_mask(index, -light.to_light);
    light.shadow = ash_positional_shadow(index, surface);
    uint channel = lighting.lights[index].contact_channel;
    if (channel != 0u) light.shadow = min(light.shadow, ash_contact_shadow(channel, surface));
    return light;
}

// The lux that a light brings to a surface that faces it. It is capped, so that shading cannot overflow.
vec3 ash_incident_light(PointLight light) {
    return light.color * light.mask * (min(light.illuminance * light.attenuation, 1e25) * light.shadow);
}

// The same of the sun, which lies towards -lighting.sun_direction.
vec3 ash_incident_sunlight(Surface surface) {
    bool baked = lighting.sun_baked != 0u && ash_is(surface, ASH_LIGHT_MAPPED);
    if (!ash_has(ASH_FEATURE_SUN) || baked) return vec3(0.0);
    float shadow = min(ash_sun_shadow(surface), ash_contact_shadow(ASH_SUN_CONTACT_CHANNEL, surface));
    return lighting.sun_color * (lighting.sun_illuminance * shadow);
}

AshLightCursor ash_lights_at(Surface surface) {
    uvec2 bin = ash_bin_of(surface);
    if (bin.x == ASH_EVERY_LIGHT) return AshLightCursor(0u, lighting.light_count, false);
    return AshLightCursor(bin.x, bin.x + bin.y, true);
}

// Moves on to the next light of the bin, which may not reach the surface, and returns its index.
uint ash_next_candidate(inout AshLightCursor cursor) {
    uint place = cursor.next++;
    return cursor.binned ? ash_bin_entries[place] : place;
}

// Finds the next light that reaches the surface, in the order of lighting.lights.
bool ash_next_light(inout AshLightCursor cursor, Surface surface, out PointLight light) {
    uint index = 0u;
    bool found = false;
    while (!found && cursor.next < cursor.end) {
        index = ash_next_candidate(cursor);
        found = ash_reaches(index, surface);
    }
    if (found) light = ash_point_light(index, surface);
    return found;
}

#endif
