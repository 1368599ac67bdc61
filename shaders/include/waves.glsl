// A sum of travelling waves, each shorter and lower than the last and turned another way.

uniform float u_time;
uniform float u_waveHeight;  // @range(0, 0.15)
uniform float u_waveLength;  // @range(0.2, 4)
uniform float u_waveSpeed;   // @range(0, 3)

// The height of the first `count` waves at a place on the ground (y), and its slopes (x and z).
vec3 waves(vec2 place, int count) {
    vec3 sum = vec3(0.0);
    float height = u_waveHeight;
    float frequency = 6.2832 / u_waveLength;
    for (int i = 0; i < count; ++i) {
        float angle = 2.4 * float(i) + 0.6;
        vec2 heading = vec2(cos(angle), sin(angle));
        float phase = dot(place, heading) * frequency + sqrt(frequency) * u_time * u_waveSpeed + 1.7 * float(i);
        // Sharp crests and wide troughs, as water has.
        float crest = exp(sin(phase) - 1.0);
        vec2 slope = heading * frequency * cos(phase) * crest;
        sum += height * vec3(slope.x, crest - 0.47, slope.y);
        place -= slope * height * 0.5 / frequency;
        height *= 0.7;
        frequency *= 1.33;
    }
    return sum;
}
