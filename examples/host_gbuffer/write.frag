// Fills the engine's own G-buffer. Nothing of ashlight is in it.
#version 460

layout(location = 0) in Fragment {
    vec3 position;
    flat vec3 normal;
    flat vec4 color;
} fragment;

layout(location = 0) out vec4 albedo_metallic;
layout(location = 1) out vec4 normal_roughness;

void main() {
    albedo_metallic = vec4(fragment.color.rgb, 0.0);
    normal_roughness = vec4(fragment.normal, 0.6);
}
