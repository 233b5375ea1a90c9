import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';

/** Where Debian's Chromium keeps SwiftShader, and a Vulkan loader for a machine that has none. */
const CHROMIUM = '/usr/lib/chromium';
const DRIVER = `${CHROMIUM}/vk_swiftshader_icd.json`;

/**
 * The variables with which a new Node process finds a software adapter through the `webgpu` package.
 * @type {Record<string, string>}
 */
export const SOFTWARE_GPU = existsSync(DRIVER)
  ? {
      VK_DRIVER_FILES: process.env.VK_DRIVER_FILES ?? DRIVER,
      LD_LIBRARY_PATH: [process.env.LD_LIBRARY_PATH, CHROMIUM].filter(Boolean).join(delimiter),
    }
  : {};
