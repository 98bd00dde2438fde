import type { ReportData } from "../../data.ts";
import type { Place } from "../common/place.ts";

export interface ViewProps {
  data: ReportData;
  place: Place;
}
