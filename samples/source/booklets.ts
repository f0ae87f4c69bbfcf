import type { Booklet } from "./booklet";
import { editions, homePolicy } from "./home-policy";
import { schedules } from "./schedules";

export const booklets: Booklet[] = [...editions.map(homePolicy), ...schedules];
