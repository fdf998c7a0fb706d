// Flat bands of light, a hard shadow edge and a solid highlight.
// lighting.parameters[0].x is the number of bands from full light to the terminator; 0 means 3.
// It is read every frame, so changing it compiles nothing.
vec3 point_light_contribution(PointLight light, Surface surface) {
    float facing = dot(surface.normal, light.to_light);
    if (facing <= 0.0 || light.shadow < 0.5 || light.attenuation <= 0.0) return vec3(0.0);

    // Angle and falloff are banded together, in stops, so that bands look even at any brightness.
    const float STOPS = 3.0;
    float bands = lighting.parameters[0].x > 0.0 ? lighting.parameters[0].x : 3.0;
    float stops = log2(max(facing, exp2(-STOPS)) * light.attenuation);
    float level = exp2(round(stops * bands / STOPS) * STOPS / bands);

    // The rougher the surface, the wider and fainter its highlight.
    float n_dot_h = dot(surface.normal, ash_unit(light.to_light + surface.to_eye));
    float inside = step(0.998 - 0.03 * surface.roughness * surface.roughness, n_dot_h);
    float highlight = inside * pow(ash_saturate(1.0 - surface.roughness), 3.0) * light.specular_strength;

    return (surface.albedo / ASH_PI + highlight) * light.color * light.mask * (light.illuminance * level);
}
