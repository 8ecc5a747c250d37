// A C++ engine with its own Vulkan device, G-buffer and geometry, which lampgrid lights in five ways.

#include <algorithm>

#include "context.hpp"

#include "../yard.h"

namespace {

// The floor fills the view at one depth, so clearing the images stands in for the engine's geometry pass.
LampgridGBuffer draw_floor(Context &context) {
    const float far_depth = 4;
    VkClearValue depth, up;
    depth.depthStencil = {float(EYE.y) / far_depth, 0};
    up.color = {{0, 1, 0, 0}};
    const float clip_from_view[16] = {
        1 / HALF_VIEW, 0, 0, 0,
        0, -1 / HALF_VIEW, 0, 0,
        0, 0, -1 / far_depth, 0,
        0, 0, 0, 1,
    };

    LampgridGBuffer gbuffer;
    OK(lampgrid_gbuffer_defaults(&gbuffer, sizeof gbuffer));
    gbuffer.depth = context.cleared_image(VK_FORMAT_D32_SFLOAT, VK_IMAGE_ASPECT_DEPTH_BIT, SIDE, depth);
    gbuffer.normals = context.cleared_image(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_ASPECT_COLOR_BIT, SIDE, up);
    gbuffer.width = gbuffer.height = SIDE;
    std::copy_n(clip_from_view, 16, gbuffer.clip_from_view);
    gbuffer.position = EYE;
    gbuffer.rotation = LOOKING_DOWN;
    return gbuffer;
}

VkDescriptorBufferInfo upload(Context &context, const void *bytes, size_t size) {
    Buffer buffer = context.buffer(size);
    memcpy(buffer.mapped, bytes, size);
    return buffer.whole;
}

LampgridCaster upload_plate(Context &context) {
    LampgridCaster plate;
    OK(lampgrid_caster_defaults(&plate, sizeof plate));
    plate.vertices = upload(context, SQUARE, sizeof SQUARE);
    plate.indices = upload(context, SQUARE_INDICES, sizeof SQUARE_INDICES);
    plate.index_type = VK_INDEX_TYPE_UINT32;
    plate.triangle_count = 2;
    plate.transform.translation = PLATE;
    return plate;
}

// Submits a frame without waiting. Its light is in the result once the device has finished.
const float *frame(Context &context, std::function<void(VkCommandBuffer, LampgridOutputs &)> record) {
    VkCommandBuffer commands = context.begin();
    LampgridOutputs outputs;
    record(commands, outputs);
    Buffer result = context.buffer(PIXELS * sizeof(float[4]));
    VkBufferCopy copy = {outputs.radiance.offset, 0, result.whole.range};
    vkCmdCopyBuffer(commands, outputs.radiance.buffer, result.whole.buffer, 1, &copy);
    context.submit(commands);
    return static_cast<const float *>(result.mapped);
}

// The engine's own source of shadows, in which every light reaches every pixel.
void let_all_through(void *rows, VkCommandBuffer commands, const LampgridOutputs *masks) {
    vkCmdFillBuffer(commands, masks->words.buffer, masks->words.offset, masks->words.range, UINT32_MAX);
    *static_cast<uint32_t *>(rows) += masks->row_count;
}

void light_own_geometry(Context &context, const LampgridGBuffer &gbuffer) {
    enum { SLOTS = 3 };
    LampgridVulkanDevice device = context.for_lampgrid();
    LampgridLighting lighting;
    OK(lampgrid_lighting_create(&device, SLOTS, &lighting));
    LampgridLight lamp = yard_lamp();
    OK(lampgrid_lighting_set_lights(lighting, &lamp, 1));
    OK(lampgrid_lighting_set_fog(lighting, nullptr));
    LampgridSettings settings = yard_settings(LAMPGRID_SHOW_IRRADIANCE);

    LampgridCaster plate = upload_plate(context);
    LampgridOcclusion by_casters;
    OK(lampgrid_occlusion_defaults(&by_casters, sizeof by_casters));
    LampgridOcclusion by_engine = by_casters;
    by_casters.casters = &plate;
    by_casters.caster_count = 1;
    uint32_t rows_written = 0;
    by_engine.write_masks = let_all_through;
    by_engine.user = &rows_written;

    // All three frames are in flight at once.
    const LampgridOcclusion *occlusions[SLOTS] = {&by_casters, nullptr, &by_engine};
    const float *lux[SLOTS];
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        lux[slot] = frame(context, [&](VkCommandBuffer commands, LampgridOutputs &outputs) {
            OK(lampgrid_lighting_record(lighting, commands, slot, &gbuffer, occlusions[slot], &settings, &outputs,
                                        sizeof outputs));
        });
    }
    context.wait();
    EXPECT(shows_floor(lux[0], 1, LAMP, &PLATE));
    EXPECT(shows_floor(lux[1], 1, LAMP, &PLATE));
    EXPECT(shows_floor(lux[2], 1, LAMP, nullptr) && rows_written == SIDE);
    LampgridReport report;
    OK(lampgrid_lighting_report(lighting, 0, &report, sizeof report));
    EXPECT(report.has_frame && report.complete && report.shadowed_lights == 1);
    OK(lampgrid_lighting_report(lighting, 0, &report, sizeof report));
    EXPECT(!report.has_frame);

    LampgridOutputs outputs;
    auto record = [&](VkCommandBuffer commands, uint32_t slot, const LampgridOcclusion *occlusion) {
        return lampgrid_lighting_record(lighting, commands, slot, &gbuffer, occlusion, nullptr, &outputs,
                                        sizeof outputs);
    };
    FAILS(BAD_HANDLE, "`commands` is null", record(VK_NULL_HANDLE, 0, nullptr));
    FAILS(INVALID, "no such slot", record(context.begin(), SLOTS, nullptr));
    plate.indices.range = VK_WHOLE_SIZE;
    FAILS(INVALID, "`indices` in bytes", record(context.begin(), 0, &by_casters));
    plate.indices.buffer = VK_NULL_HANDLE;
    FAILS(BAD_HANDLE, "`indices` is null", record(context.begin(), 0, &by_casters));
    OK(lampgrid_lighting_destroy(lighting));
    FAILS(BAD_HANDLE, "stale", record(context.begin(), 0, nullptr));
    FAILS(BAD_HANDLE, "stale", lampgrid_lighting_set_lights(lighting, &lamp, 1));
    FAILS(BAD_HANDLE, "stale", lampgrid_lighting_destroy(lighting));
    FAILS(BAD_HANDLE, "null", lampgrid_lighting_report(LampgridLighting{}, 0, &report, sizeof report));
}

void light_a_scene(Context &context, const LampgridGBuffer &gbuffer) {
    LampgridVulkanDevice device = context.for_lampgrid();
    LampgridStages stages;
    OK(lampgrid_stages_create(&device, 2, &stages));
    Yard yard = make_yard();
    LampgridCamera camera = yard_camera();
    LampgridSettings settings = yard_settings(LAMPGRID_SHOW_IRRADIANCE);
    auto record = [&](VkCommandBuffer commands, LampgridOutputs &outputs) {
        return lampgrid_stages_record(stages, commands, 0, yard.scene, &camera, &settings, SIDE, SIDE, &outputs,
                                      sizeof outputs);
    };

    const float *whole = frame(context, [&](VkCommandBuffer commands, LampgridOutputs &outputs) {
        OK(record(commands, outputs));
    });
    const LampgridPoint lamp_moved = {1, 3, -0.5};
    OK(lampgrid_scene_move_light(yard.scene, yard.lamp, lamp_moved));
    const float *over = frame(context, [&](VkCommandBuffer commands, LampgridOutputs &outputs) {
        OK(lampgrid_stages_record_over(stages, commands, 1, yard.scene, &gbuffer, &settings, &outputs, sizeof outputs));
    });
    // Recorded frames need nothing more of the scene.
    OK(lampgrid_scene_destroy(yard.scene));
    context.wait();
    EXPECT(shows_floor(whole, 1, LAMP, &PLATE));
    EXPECT(shows_floor(over, 1, lamp_moved, &PLATE));
    LampgridReport report;
    OK(lampgrid_stages_report(stages, 1, &report, sizeof report));
    EXPECT(report.complete && report.memory_bytes > 0);

    LampgridOutputs outputs;
    FAILS(BAD_HANDLE, "scene is stale", record(context.begin(), outputs));
    OK(lampgrid_stages_destroy(stages));
    FAILS(BAD_HANDLE, "stages is stale", record(context.begin(), outputs));
    FAILS(BAD_HANDLE, "null", lampgrid_stages_report(LampgridStages{}, 0, &report, sizeof report));
}

void describe_devices_wrongly(const Context &context) {
    LampgridStages stages;
    LampgridVulkanDevice device = context.for_lampgrid();
    FAILS(INVALID, "slots", lampgrid_stages_create(&device, 0, &stages));
    device.queue_family = 99;
    FAILS(INVALID, "queue family", lampgrid_stages_create(&device, 1, &stages));
    device.features = LAMPGRID_FEATURE_RAY_QUERIES;
    FAILS(UNSUPPORTED, "ray queries", lampgrid_stages_create(&device, 1, &stages));
    device.device = VK_NULL_HANDLE;
    FAILS(BAD_HANDLE, "`device` is null", lampgrid_stages_create(&device, 1, &stages));
    device.get_instance_proc_addr = nullptr;
    FAILS(BAD_POINTER, "get_instance_proc_addr", lampgrid_stages_create(&device, 1, &stages));

    Context old(VK_API_VERSION_1_2);
    device = old.for_lampgrid();
    FAILS(NO_DEVICE, "1.3", lampgrid_stages_create(&device, 1, &stages));
}

} // namespace

int main() {
    Context context(VK_API_VERSION_1_3);
    LampgridGBuffer gbuffer = draw_floor(context);
    light_own_geometry(context, gbuffer);
    light_a_scene(context, gbuffer);
    describe_devices_wrongly(context);
    puts("the engine's five frames are right");
}
