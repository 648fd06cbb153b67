CREATE TABLE `external_jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`metricId` text NOT NULL,
	`submissionId` text NOT NULL,
	`referencesHash` text NOT NULL,
	`attempts` integer NOT NULL,
	`lease` text,
	`leasedUntil` integer NOT NULL,
	`folder` text,
	`estimates` text DEFAULT '{}' NOT NULL,
	FOREIGN KEY (`metricId`) REFERENCES `external_metrics`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`submissionId`) REFERENCES `submissions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `external_jobs_submission` ON `external_jobs` (`metricId`,`referencesHash`,`submissionId`);--> statement-breakpoint
CREATE INDEX `external_jobs_lease` ON `external_jobs` (`lease`);--> statement-breakpoint
CREATE TABLE `external_metrics` (
	`id` text PRIMARY KEY NOT NULL,
	`testSetId` text NOT NULL,
	`slug` text NOT NULL,
	`name` text NOT NULL,
	`kind` text NOT NULL,
	`higherIsBetter` integer NOT NULL,
	`signature` text NOT NULL,
	`tokenHash` text,
	`tokenExpiresAt` integer,
	`createdAt` integer NOT NULL,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `external_metrics_tokenHash_unique` ON `external_metrics` (`tokenHash`);--> statement-breakpoint
CREATE UNIQUE INDEX `external_metrics_slug` ON `external_metrics` (`testSetId`,`slug`);--> statement-breakpoint
ALTER TABLE `versions` ADD `referencesHash` text DEFAULT '' NOT NULL;--> statement-breakpoint
UPDATE `versions` SET `referencesHash` = `hash`;
