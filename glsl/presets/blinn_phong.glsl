// Lambert with a Blinn-Phong highlight. Roughness plays no part: every surface takes the
// highlight's size from the block's shared lighting.specular_power.
vec3 point_light_contribution(PointLight light, Surface surface) {
    vec3 diffuse = ash_lambert(surface, light.to_light);
    vec3 specular = ash_blinn_phong(surface, light.to_light, lighting.specular_power);
    return (diffuse + specular * light.specular_strength) * ash_incident_light(light);
}
