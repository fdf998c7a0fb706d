// Blinn-Phong under a hemisphere of ambient light.

uniform Parameters {
    float gloss;  // scales the highlight
};

vec3 reflected(Surface surface, vec3 to_light, float specular_strength) {
    vec3 highlight = ash_blinn_phong(surface, to_light, lighting.specular_power);
    return ash_lambert(surface, to_light) + highlight * (gloss * specular_strength);
}

vec3 material_root(Surface surface) {
    // Sky above and ground below, whichever kind of ambient light the scene has.
    vec3 ground = ash_sky_diffuse(vec3(0.0, -1.0, 0.0)), sky = ash_sky_diffuse(vec3(0.0, 1.0, 0.0));
    vec3 ambient = mix(ground, sky, 0.5 + 0.5 * surface.normal.y) * surface.albedo * surface.ao;

    vec3 sun = reflected(surface, -lighting.sun_direction, lighting.sun_specular_strength) * ash_incident_sunlight(surface);
    return ash_static_light(surface) + ambient + sun;
}

vec3 material_dynamic(PointLight light, Surface surface) {
    return reflected(surface, light.to_light, light.specular_strength) * ash_incident_light(light);
}
