import type { CaseQuery, Overview } from "../../review/api.ts";
import type { Place } from "../common/place.ts";

export interface ViewProps {
  overview: Overview;
  place: Place;
  refresh(query: CaseQuery): Promise<void>;
}
