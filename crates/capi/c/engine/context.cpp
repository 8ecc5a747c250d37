#include "context.hpp"

#include "../expect.h"

#define VK(call) EXPECT((call) >= VK_SUCCESS)

namespace {

template <typename Info> Info info_of(VkStructureType type) {
    Info info{};
    info.sType = type;
    return info;
}

VKAPI_ATTR VkBool32 VKAPI_CALL object(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                      const VkDebugUtilsMessengerCallbackDataEXT *data, void *) {
    fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    _Exit(EXIT_FAILURE);
}

VkInstance make_instance(uint32_t api_version) {
    const char *layer = "VK_LAYER_KHRONOS_validation";
    const char *extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    auto check = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    auto checks = info_of<VkValidationFeaturesEXT>(VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT);
    checks.enabledValidationFeatureCount = 1;
    checks.pEnabledValidationFeatures = &check;
    auto application = info_of<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = api_version;
    auto info = info_of<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    info.pNext = &checks;
    info.pApplicationInfo = &application;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    info.enabledExtensionCount = 2;
    info.ppEnabledExtensionNames = extensions;
    VkInstance instance;
    VK(vkCreateInstance(&info, nullptr, &instance));
    return instance;
}

// Ends the program at the layer's first objection. The result stops listening.
std::function<void()> listen(VkInstance instance) {
    auto info = info_of<VkDebugUtilsMessengerCreateInfoEXT>(VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT);
    info.messageSeverity =
        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    info.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    info.pfnUserCallback = object;
    auto create = vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
    auto destroy = vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerEXT messenger;
    VK(reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(create)(instance, &info, nullptr, &messenger));
    return [=] { reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(destroy)(instance, messenger, nullptr); };
}

} // namespace

Context::Context(uint32_t api_version) : instance(make_instance(api_version)) {
    cleanups.push_back([this] { vkDestroyInstance(instance, nullptr); });
    cleanups.push_back(listen(instance));
    uint32_t count = 1;
    VK(vkEnumeratePhysicalDevices(instance, &count, &physical_device));
    EXPECT(count == 1);

    const float priority = 1;
    auto queues = info_of<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queues.queueFamilyIndex = queue_family;
    queues.queueCount = 1;
    queues.pQueuePriorities = &priority;
    auto info = info_of<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queues;
    VK(vkCreateDevice(physical_device, &info, nullptr, &device));
    // The layer objects here to anything that lampgrid has not destroyed.
    cleanups.push_back([this] { vkDestroyDevice(device, nullptr); });
    vkGetDeviceQueue(device, queue_family, 0, &queue);

    auto pool_info = info_of<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool_info.queueFamilyIndex = queue_family;
    VK(vkCreateCommandPool(device, &pool_info, nullptr, &pool));
    cleanups.push_back([this] { vkDestroyCommandPool(device, pool, nullptr); });
}

Context::~Context() {
    wait();
    for (auto cleanup = cleanups.rbegin(); cleanup != cleanups.rend(); ++cleanup) {
        (*cleanup)();
    }
}

LampgridVulkanDevice Context::for_lampgrid() const {
    LampgridVulkanDevice described;
    OK(lampgrid_vulkan_device_defaults(&described, sizeof described));
    described.get_instance_proc_addr = vkGetInstanceProcAddr;
    described.instance = instance;
    described.physical_device = physical_device;
    described.device = device;
    described.queue_family = queue_family;
    return described;
}

VkDeviceMemory Context::allocate(VkMemoryRequirements requirements, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &properties);
    auto has_flags = [&](uint32_t type) { return (properties.memoryTypes[type].propertyFlags & flags) == flags; };
    uint32_t type = 0;
    while (!(requirements.memoryTypeBits >> type & 1 && has_flags(type))) {
        EXPECT(++type < properties.memoryTypeCount);
    }
    auto info = info_of<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    info.allocationSize = requirements.size;
    info.memoryTypeIndex = type;
    VkDeviceMemory memory;
    VK(vkAllocateMemory(device, &info, nullptr, &memory));
    cleanups.push_back([this, memory] { vkFreeMemory(device, memory, nullptr); });
    return memory;
}

Buffer Context::buffer(VkDeviceSize size) {
    auto info = info_of<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = size;
    info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    VkBuffer raw;
    VK(vkCreateBuffer(device, &info, nullptr, &raw));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device, raw, &requirements);
    auto memory = allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(device, raw, memory, 0));
    cleanups.push_back([this, raw] { vkDestroyBuffer(device, raw, nullptr); });
    void *mapped;
    VK(vkMapMemory(device, memory, 0, size, 0, &mapped));
    return {{raw, 0, size}, mapped};
}

VkImageView Context::cleared_image(VkFormat format, VkImageAspectFlags aspect, uint32_t side, VkClearValue value) {
    auto info = info_of<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    info.imageType = VK_IMAGE_TYPE_2D;
    info.format = format;
    info.extent = {side, side, 1};
    info.mipLevels = info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    info.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    VkImage image;
    VK(vkCreateImage(device, &info, nullptr, &image));
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device, image, &requirements);
    VK(vkBindImageMemory(device, image, allocate(requirements, 0), 0));
    cleanups.push_back([this, image] { vkDestroyImage(device, image, nullptr); });

    const VkImageSubresourceRange whole = {aspect, 0, 1, 0, 1};
    VkCommandBuffer commands = begin();
    auto change_layout = [&](VkImageLayout from, VkImageLayout to) {
        auto barrier = info_of<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
        barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
        barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
        barrier.oldLayout = from;
        barrier.newLayout = to;
        barrier.image = image;
        barrier.subresourceRange = whole;
        const auto all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        vkCmdPipelineBarrier(commands, all, all, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    };
    const auto clearing = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    change_layout(VK_IMAGE_LAYOUT_UNDEFINED, clearing);
    if (aspect == VK_IMAGE_ASPECT_DEPTH_BIT) {
        vkCmdClearDepthStencilImage(commands, image, clearing, &value.depthStencil, 1, &whole);
    } else {
        vkCmdClearColorImage(commands, image, clearing, &value.color, 1, &whole);
    }
    change_layout(clearing, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    submit(commands);

    auto view_info = info_of<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    view_info.image = image;
    view_info.viewType = VK_IMAGE_VIEW_TYPE_2D;
    view_info.format = format;
    view_info.subresourceRange = whole;
    VkImageView view;
    VK(vkCreateImageView(device, &view_info, nullptr, &view));
    cleanups.push_back([this, view] { vkDestroyImageView(device, view, nullptr); });
    return view;
}

VkCommandBuffer Context::begin() {
    auto info = info_of<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    info.commandPool = pool;
    info.commandBufferCount = 1;
    VkCommandBuffer commands;
    VK(vkAllocateCommandBuffers(device, &info, &commands));
    auto once = info_of<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    once.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    VK(vkBeginCommandBuffer(commands, &once));
    return commands;
}

void Context::submit(VkCommandBuffer commands) {
    auto to_host = info_of<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    to_host.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    to_host.dstAccessMask = VK_ACCESS_HOST_READ_BIT;
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
    VK(vkEndCommandBuffer(commands));
    auto info = info_of<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands;
    VK(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
}

void Context::wait() {
    VK(vkDeviceWaitIdle(device));
}
