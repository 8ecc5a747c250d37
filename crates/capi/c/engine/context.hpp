// The engine's own Vulkan device, under the validation layer, with the few resources that it needs.

#pragma once

#include <functional>
#include <vector>

#define LAMPGRID_VULKAN
#include <lampgrid.h>

struct Buffer {
    VkDescriptorBufferInfo whole;
    void *mapped;
};

class Context {
  public:
    explicit Context(uint32_t api_version);
    ~Context();
    Context(const Context &) = delete;
    Context &operator=(const Context &) = delete;

    LampgridVulkanDevice for_lampgrid() const;
    // A storage buffer that the host sees.
    Buffer buffer(VkDeviceSize size);
    // A square image that holds one value, ready for sampling.
    VkImageView cleared_image(VkFormat format, VkImageAspectFlags aspect, uint32_t side, VkClearValue value);
    VkCommandBuffer begin();
    // Submits the commands, and does not wait.
    void submit(VkCommandBuffer commands);
    void wait();

  private:
    VkDeviceMemory allocate(VkMemoryRequirements requirements, VkMemoryPropertyFlags flags);

    VkInstance instance;
    VkPhysicalDevice physical_device;
    uint32_t queue_family = 0;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    std::vector<std::function<void()>> cleanups;
};
