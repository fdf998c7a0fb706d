// The built-in model, with a glow along the edges that the light grazes.
// The function is called for lights behind the surface too, and those give the brightest rims.
vec3 point_light_contribution(PointLight light, Surface surface) {
    float edge = pow(1.0 - surface.n_dot_v, 3.0);
    float reached = smoothstep(-0.4, 0.5, dot(surface.normal, light.to_light));
    float from_behind = 0.5 - 0.5 * dot(light.to_light, surface.to_eye);

    // Level ground is seen at a grazing angle too, but has no rim.
    float upright = 1.0 - smoothstep(0.98, 1.0, abs(surface.geometric_normal.y));
    vec3 rim = mix(surface.albedo, vec3(1.0), 0.6) * (edge * reached * upright * mix(0.6, 1.5, from_behind));

    // ash_incident_light is colour x mask x illuminance x attenuation x shadow.
    return (ash_cook_torrance(surface, light.to_light, light.specular_strength) + rim) * ash_incident_light(light);
}
