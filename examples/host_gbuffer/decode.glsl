// All that ashlight knows of the engine's G-buffer.
layout(set = 1, binding = 0) uniform sampler2D albedo_metallic;
layout(set = 1, binding = 1) uniform sampler2D normal_roughness;
layout(set = 1, binding = 2) uniform sampler2D depth_buffer;

bool gbuffer_decode(ivec2 pixel, inout Surface surface) {
    // This engine has depth 0 at the near plane, and ashlight has 1 there.
    surface.depth = 1.0 - texelFetch(depth_buffer, pixel, 0).r;
    vec4 first = texelFetch(albedo_metallic, pixel, 0), second = texelFetch(normal_roughness, pixel, 0);
    surface.normal = second.xyz;
    ash_set_material(surface, first.rgb, first.a, second.a);
    return surface.depth > 0.0;
}
