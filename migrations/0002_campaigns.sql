CREATE TABLE `campaigns` (
	`id` text PRIMARY KEY NOT NULL,
	`taskId` text NOT NULL,
	`testSetId` text NOT NULL,
	`editionId` text NOT NULL,
	`condition` text NOT NULL,
	`title` text NOT NULL,
	`protocol` text NOT NULL,
	`sampling` text NOT NULL,
	`seed` text NOT NULL,
	`ratersPerItem` integer NOT NULL,
	`folder` text NOT NULL,
	`createdAt` integer NOT NULL,
	`closedAt` integer,
	FOREIGN KEY (`taskId`) REFERENCES `tasks`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`testSetId`) REFERENCES `test_sets`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`editionId`) REFERENCES `editions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `campaigns_task` ON `campaigns` (`taskId`);--> statement-breakpoint
CREATE TABLE `judgements` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`raterId` text NOT NULL,
	`item` integer NOT NULL,
	`value` text NOT NULL,
	`savedAt` integer NOT NULL,
	FOREIGN KEY (`raterId`) REFERENCES `raters`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `judgements_item` ON `judgements` (`raterId`,`item`);--> statement-breakpoint
CREATE TABLE `raters` (
	`id` text PRIMARY KEY NOT NULL,
	`campaignId` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`tokenHash` text,
	`expiresAt` integer NOT NULL,
	FOREIGN KEY (`campaignId`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `raters_tokenHash_unique` ON `raters` (`tokenHash`);--> statement-breakpoint
CREATE UNIQUE INDEX `raters_position` ON `raters` (`campaignId`,`position`);