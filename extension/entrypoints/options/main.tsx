import { render } from "preact";
import { BackendSection } from "../../options/backend-section";
import { followSystemColours } from "../../options/colours";
import { CorrectionsSection } from "../../options/corrections-section";
import { FollowsSection } from "../../options/follows-section";
import { MemorySection } from "../../options/memory-section";
import { MutesSection } from "../../options/mutes-section";
import { SidebarSection } from "../../options/sidebar-section";
import { SitesSection } from "../../options/sites-section";
import { messageOf } from "../../sidebar/words";
import { checkStoredVersions } from "../../storage/stored";

followSystemColours();
const refusal = await checkStoredVersions().catch(messageOf);

render(
  <main>
    <h1>M3 options</h1>
    {refusal && (
      <p class="note problem" role="alert">
        {refusal}
      </p>
    )}
    <MutesSection />
    <FollowsSection />
    <CorrectionsSection />
    <MemorySection />
    <SitesSection />
    <SidebarSection />
    <BackendSection />
  </main>,
  document.body,
);
