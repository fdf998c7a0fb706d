// Clay and plaster: a rough, matte surface that stays bright out to its edges.

uniform Parameters {
    float sigma;  // the spread of the facets, in radians; 0 is Lambert
};

vec3 material_root(Surface surface) {
    vec3 ambient = ash_diffuse_color(surface) * ash_sky_diffuse(surface.normal) * surface.ao;
    vec3 sun = ash_oren_nayar(surface, -lighting.sun_direction, sigma) * ash_incident_sunlight(surface);
    return ash_static_light(surface) + ambient + sun;
}

vec3 material_dynamic(PointLight light, Surface surface) {
    return ash_oren_nayar(surface, light.to_light, sigma) * ash_incident_light(light);
}
