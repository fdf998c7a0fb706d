// A banner that hangs from its top edge (v = 0) and sways. Its shadow sways with it.
// Point and spot lights are left to the scene's point-light function.

uniform Parameters {
    float amplitude;   // metres, at the free edge
    float wavelength;  // metres
    float frequency;   // waves a second
};

void material_vertex(inout Vertex vertex) {
    // Waves run down the cloth, and a little across it.
    vec3 wave = vec3(0.4, 1.0, 0.3) * (2.0 * ASH_PI / wavelength);
    float phase = dot(vertex.position, wave) + 2.0 * ASH_PI * fract(frequency * lighting.time);
    float reach = amplitude * ash_saturate(vertex.uv.y);
    vertex.position += vertex.normal * (reach * sin(phase));

    // The normal leans against the wave's slope along the cloth.
    vec3 along_cloth = wave - vertex.normal * dot(wave, vertex.normal);
    vertex.normal = ash_unit(vertex.normal - along_cloth * (reach * cos(phase)));
}

vec3 material_root(Surface surface) {
    return ash_standard_root(surface);
}
