// The base colour as it is, whatever the lights do. It still casts shadows.

uniform Parameters {
    vec3 tint;  // the radiance of white
};

void material_surface(inout Surface surface, Varyings varyings) {
    // With this flag no point or spot light is evaluated at all.
    surface.flags |= ASH_UNLIT;
}

vec3 material_root(Surface surface) {
    return surface.albedo * tint;
}
