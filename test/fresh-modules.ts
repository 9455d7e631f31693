// Each test file gets its own copy of the source, so that rules registered by one are not seen by the next.
import { vi } from "vitest";

vi.resetModules();
