// The built-in model, rebuilt from the library's public parts. Start here to change one term.

vec3 material_root(Surface surface) {
    vec3 radiance = surface.emission;
    if (ash_is(surface, ASH_UNLIT)) return radiance;

    radiance += ash_diffuse_color(surface) * surface.baked / ASH_PI;
    radiance += ash_ambient_light(surface);

    // The sun's lux come with its cascades and contact shadow applied.
    vec3 to_sun = -lighting.sun_direction;
    radiance += ash_cook_torrance(surface, to_sun, lighting.sun_specular_strength) * ash_incident_sunlight(surface);

    for (uint i = 0u; i < lighting.fill_light_count; i++) {
        AshFillLight fill = lighting.fill_lights[i];
        radiance += ash_cook_torrance(surface, -fill.direction, fill.specular_strength) * fill.illuminance;
    }
    return radiance;
}

// The renderer multiplies the result by the light's mask.
vec3 material_dynamic(PointLight light, Surface surface) {
    vec3 lux = light.color * (light.illuminance * light.attenuation * light.shadow);
    return ash_cook_torrance(surface, light.to_light, light.specular_strength) * lux;
}
