// Skin and wax: light enters, spreads and leaves reddened, past the terminator and the shadow's edge.

// How far each colour travels inside, as the cosine by which it wraps round the terminator.
const vec3 SPREAD = vec3(0.9, 0.25, 0.1);

vec3 point_light_contribution(PointLight light, Surface surface) {
    // Head on, this equals Lambert.
    float facing = dot(surface.normal, light.to_light);
    vec3 wrapped = max(facing + SPREAD, 0.0) / (1.0 + SPREAD);

    // Thin edges glow when the light is behind them.
    float through = pow(ash_saturate(-dot(light.to_light, surface.to_eye)), 4.0) * (1.0 - surface.n_dot_v);

    // The shadow comes apart from the falloff, so red can reach further into a penumbra than blue.
    vec3 soft_shadow = pow(vec3(max(light.shadow, 0.0)), 1.0 - 0.7 * SPREAD);
    vec3 scattered = ash_diffuse_color(surface) / ASH_PI * (wrapped + through * SPREAD) * soft_shadow;
    vec3 reflected = ash_ggx(surface, light.to_light) * (light.specular_strength * light.shadow);

    return (scattered + reflected) * light.color * light.mask * (light.illuminance * light.attenuation);
}
