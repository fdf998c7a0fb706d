// Woven cloth: a matte base, fibres that catch the light at its edges, and threads in the UVs.

uniform Parameters {
    vec3 sheen_color;
    float sheen_roughness;
    float threads;  // across one unit of UV
};

void material_surface(inout Surface surface, Varyings varyings) {
    // The weave fades out before its threads get too fine for the pixels.
    vec2 place = varyings.uv * threads;
    float visible = 1.0 - smoothstep(0.2, 0.5, length(fwidth(place)));
    float weave = sin(2.0 * ASH_PI * place.x) * sin(2.0 * ASH_PI * place.y);
    ash_set_material(surface, surface.albedo * (0.85 + 0.15 * weave * visible), 0.0, 1.0);
}

vec3 reflected(Surface surface, vec3 to_light, float specular_strength) {
    return ash_lambert(surface, to_light) + sheen_color * (ash_sheen(surface, to_light, sheen_roughness) * specular_strength);
}

vec3 material_root(Surface surface) {
    vec3 fuzz = 0.5 * sheen_color * pow(1.0 - surface.n_dot_v, 3.0);
    vec3 ambient = (surface.albedo + fuzz) * ash_sky_diffuse(surface.normal) * surface.ao;
    vec3 sun = reflected(surface, -lighting.sun_direction, lighting.sun_specular_strength) * ash_incident_sunlight(surface);
    return ash_static_light(surface) + ambient + sun;
}

vec3 material_dynamic(PointLight light, Surface surface) {
    return reflected(surface, light.to_light, light.specular_strength) * ash_incident_light(light);
}
