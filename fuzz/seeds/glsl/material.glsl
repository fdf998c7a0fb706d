uniform Parameters { vec3 tint; layout(column_major) mat2 turn[2]; } given;
uniform sampler2D weave;
const float STOPS = 2.0;
float sway(float x);
void material_vertex(inout Vertex vertex) { vertex.position.x += sway(lighting.time); }
float sway(float x) { return sin(x) * STOPS; }
vec3 material_root(Surface surface) { return given.tint * texture(weave, gl_FragCoord.xy).rgb; }
