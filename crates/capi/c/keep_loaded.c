// Preloaded for the leak check. Vulkan's loader unloads drivers and layers, whose globals would then look leaked.

int dlclose(void *library) {
    (void)library;
    return 0;
}
