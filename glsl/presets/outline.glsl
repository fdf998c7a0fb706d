// The built-in model, with dark ink where a curved surface turns away from the eye.
// Ink takes away only this function's light: it shows best where sun and ambient are dim.

const float INK_BELOW = 0.5;  // n_dot_v; more gives a thicker line

vec3 point_light_contribution(PointLight light, Surface surface) {
    float towards_eye = abs(dot(surface.normal, surface.to_eye));
    float paper = smoothstep(INK_BELOW - 0.02, INK_BELOW + 0.02, towards_eye);

    // Level ground is seen at a grazing angle too, but has no outline.
    if (abs(surface.geometric_normal.y) > 0.999) paper = 1.0;

    return ash_cook_torrance(surface, light.to_light, light.specular_strength) * ash_incident_light(light) * paper;
}
