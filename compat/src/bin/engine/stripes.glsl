// The engine's own source of shadows: light 0 shines on every other run of 16 columns.

layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Job { uint width; uint bits; } job;

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    for (uint slot = 0u; slot < lampgrid_slots(pixel, job.width); slot++) {
        uint word = lampgrid_word(pixel, job.width, job.bits, slot);
        if (word != 0xffffffffu && (lampgrid_light_id(pixel, job.width, slot) != 0u || pixel.x % 32u < 16u)) {
            lampgrid_words[word] |= lampgrid_combine(job.bits, slot, 1.0);
        }
    }
}
