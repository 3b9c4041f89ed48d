import { SECOND } from "../../../base/values/duration.js";
import { wholeUnits } from "../../go/time.js";
import { formatTime, LAYOUT_STEPS, type Zone } from "../format/time.js";
import { templateFunction, type TimeValue } from "../functions/define.js";
import { GoStruct, int64 } from "./types.js";

export const UTC: Zone = { offset: 0, name: "UTC" };

/** Go's `time.Time`. The local zone is UTC, as in the containers that the real tools run in. */
export class GoTime extends GoStruct implements TimeValue {
  readonly typeName = "time.Time";
  readonly nanoseconds: bigint;
  readonly zone: Zone;

  constructor(nanoseconds: bigint, zone: Zone = UTC) {
    super();
    this.nanoseconds = nanoseconds;
    this.zone = zone;
  }

  get seconds(): bigint {
    return wholeUnits(this.nanoseconds, SECOND);
  }

  format(layout: string, zone = this.zone): string {
    const { seconds } = this;
    return formatTime(layout, Number(seconds), Number(this.nanoseconds - seconds * SECOND), zone);
  }

  fieldNames(): readonly string[] {
    return ["Unix", "UTC", "Format"];
  }

  field(name: string): unknown {
    if (name === "Unix") return int64(this.seconds);
    if (name === "UTC") return new GoTime(this.nanoseconds);
    if (name !== "Format") return undefined;
    return templateFunction(name, ["layout:string"], "", (layout, budget) => {
      budget.charge(layout.length * LAYOUT_STEPS);
      return this.format(layout);
    });
  }

  override string(): string {
    return this.format("2006-01-02 15:04:05.999999999 -0700 MST");
  }

  override json(): string {
    return this.format("2006-01-02T15:04:05.999999999Z07:00");
  }
}
