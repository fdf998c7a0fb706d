// Contact shadows and ambient occlusion, which are found on screen for the surfaces in the G-buffer.
#ifndef ASHLIGHT_OCCLUSION
#define ASHLIGHT_OCCLUSION

#include <ashlight/surface.glsl>

// Darkness: nine channels of contact shadow, six bits each and five to a word, then eight bits of
// ambient occlusion.
layout(set = 0, binding = 8) uniform usampler2D ash_screen_occlusion;

const uint ASH_SUN_CONTACT_CHANNEL = 0u;

// Says that this is the very surface that the G-buffer holds at its pixel. It then takes contact
// shadows and ambient occlusion, and finds its lights in tighter bins.
void ash_use_gbuffer(inout Surface surface) {
    surface.flags |= ASH_IN_GBUFFER;
    if (ash_has(ASH_FEATURE_SCREEN_OCCLUSION) && ash_view.has_screen_occlusion != 0u) {
        surface.screen_occlusion = texelFetch(ash_screen_occlusion, ivec2(surface.pixel), 0).xy;
        surface.ao *= 1.0 - float(surface.screen_occlusion.y >> 24) / 255.0;
    }
}

// 0 dark to 1 lit, for ASH_SUN_CONTACT_CHANNEL or a light's contact_channel other than 0.
float ash_contact_shadow(uint channel, Surface surface) {
    if (!ash_has(ASH_FEATURE_SCREEN_OCCLUSION)) return 1.0;
    uint word = channel < 5u ? surface.screen_occlusion.x : surface.screen_occlusion.y;
    return 1.0 - float(word >> (6u * (channel % 5u)) & 63u) / 63.0;
}

#endif
