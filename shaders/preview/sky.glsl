// An evening over a mountain lake, in every direction. It needs paint.glsl.

const vec3 SUN = vec3(-0.2175, 0.2373, -0.9468);

vec3 aboveHorizon(vec3 ray) {
    vec3 color = mix(vec3(1.0, 0.76, 0.52), vec3(0.56, 0.70, 0.90), smoothstep(0.02, 0.36, ray.y));
    color = mix(color, vec3(0.15, 0.33, 0.70), smoothstep(0.22, 0.9, ray.y));

    float cloud = clouds(ray.xz / (ray.y + 0.22) * 0.22, 8);
    color = mix(color, vec3(1.0, 0.93, 0.88),
                0.85 * smoothstep(0.52, 0.74, cloud) * smoothstep(0.08, 0.3, ray.y));

    float fromSun = distance(ray, SUN);
    color += vec3(0.45, 0.3, 0.1) * exp(-7.0 * fromSun);
    color = mix(color, vec3(1.0, 0.99, 0.9), 1.0 - smoothstep(0.045, 0.052, fromSun));

    float bearing = atan(ray.x, -ray.z) / (2.0 * PI);
    for (int range = 0; range < 3; ++range) {
        float nearness = float(range) / 2.0;
        float peak = clouds(vec2(bearing, 0.31 * float(range)), 32) * mix(0.27, 0.13, nearness)
                   - 0.025 * nearness;
        vec3 rock = mix(vec3(0.58, 0.50, 0.66), vec3(0.10, 0.20, 0.27), nearness);
        rock = mix(rock, vec3(0.95, 0.72, 0.6), 0.3 * exp(-22.0 * ray.y) * (1.0 - 0.7 * nearness));
        color = mix(color, rock, inside(ray.y - peak));
    }
    return color;
}

vec3 sky(vec3 ray) {
    float depth = max(-ray.y, 0.0);
    float ripple = smoothNoise(ray.xz / (depth + 0.05) * 9.0, 256) - 0.5;
    vec3 color = aboveHorizon(normalize(vec3(ray.x, abs(ray.y) + 0.12 * ripple * depth, ray.z)));
    float water = inside(ray.y) * mix(0.3, 0.92, smoothstep(0.0, 0.8, depth));
    return mix(color, vec3(0.04, 0.20, 0.28), water);
}
